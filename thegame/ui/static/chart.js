// Draws a model's `spec` and `content` with the Vega that marimo ships, so nothing is fetched from elsewhere.
// Compiling a spec is slow, so a chart that keeps its spec and its width only has its rows replaced.

const RENDERER = "marimo-mime-renderer";
const GIVE_UP_MS = 5000;
const GLIMPSE_MS = 250;
const TRAITS = ["spec", "content", "description", "stale"];

// Each widget is a module of its own, so they meet on the window.
const compiling = (window.theGameCompiling ??= new Set());

function chartRenderer(spec, width) {
  const renderer = document.createElement(RENDERER);
  const sized = spec.width === "container" ? { autosize: { type: "fit-x", contains: "padding" }, ...spec, width } : spec;
  renderer.dataset.mime = JSON.stringify("application/vnd.vegalite.v6+json");
  renderer.dataset.data = JSON.stringify(sized);
  return renderer;
}

// marimo does not hand out its Vega view, but each drawn group leads back to it.
const viewOf = (renderer) => renderer?.shadowRoot?.querySelector("svg.marks .root > g")?.__data__?.context?.dataflow;

const rowsAsText = (datasets) => new Map(Object.entries(datasets).map(([name, rows]) => [name, JSON.stringify(rows)]));

async function replaceRows(view, before, rows) {
  const { data } = view.getState({ data: () => true, signals: () => false, recurse: false });
  const changed = [...rows].filter(([name, text]) => name in data && text !== before?.get(name));
  for (const [name, text] of changed) view.data(name, JSON.parse(text));
  if (changed.length) await view.resize().runAsync();
  await new Promise(requestAnimationFrame);
}

function followChart(model, el) {
  const stage = document.createElement("div");
  stage.className = "tg-chart";
  el.append(stage);
  let shown = {};
  let width = 0;
  let drawing = false;
  let inSight = true;

  // The new chart is drawn out of sight, and replaces the old one only when it is complete.
  async function compile(spec, datasets) {
    const next = chartRenderer({ ...spec, datasets: { ...spec.datasets, ...datasets } }, width);
    next.className = "pending";
    next.setAttribute("aria-hidden", "true"); // The stage speaks for it; Vega leaves its marks without names.
    stage.append(next);
    const deadline = performance.now() + GIVE_UP_MS;
    const worthWaiting = () => (stage.firstChild === next ? stage.isConnected : performance.now() < deadline);
    const svg = () => next.shadowRoot?.querySelector("svg.marks:has(g)");
    do await new Promise(requestAnimationFrame);
    while (!svg() && worthWaiting());
    while (stage.firstChild !== next) stage.firstChild.remove();
    next.className = "";
    // A change of theme makes marimo draw the first rows again, in a new view.
    if (svg()) new MutationObserver(soon).observe(svg().parentNode, { childList: true });
  }

  // The compiled chart stays, unseen, for the next rows.
  function clear() {
    shown.wanted = null;
    stage.removeAttribute("role");
    stage.removeAttribute("aria-label");
    for (const child of stage.children) child.style.display = "none";
  }

  async function draw() {
    if (drawing || !width) return;
    const [spec, content] = [model.get("spec"), model.get("content")];
    const description = model.get("description");
    if (model.get("stale")) {
      stage.setAttribute("aria-label", description);
      return inSight && model.send({ view: true });
    }
    if (!spec || !content?.datasets) return clear();
    if (!customElements.get(RENDERER)) return stage.replaceChildren(description);
    const rows = rowsAsText(content.datasets);
    const design = JSON.stringify([spec, width, [...rows.keys()]]);
    const wanted = [design, description, ...rows.values()].join();
    const view = viewOf(stage.firstChild);
    if (wanted === shown.wanted && view === shown.view) return stage.setAttribute("aria-label", description);
    // Off the screen only the words are kept up to date, and the server need not make rows until we are back.
    if (!inSight && shown.wanted && design === shown.design) {
      stage.setAttribute("aria-label", description);
      return model.send({ view: false });
    }
    drawing = true;
    if (!view) compiling.add(stage);
    try {
      if (view && design === shown.design) await replaceRows(view, view === shown.view ? shown.rows : null, rows);
      else await compile(spec, content.datasets);
    } finally {
      drawing = false;
      compiling.delete(stage);
    }
    shown = { wanted, design, rows, view: viewOf(stage.firstChild) };
    stage.firstChild.style.display = "";
    stage.setAttribute("role", "img");
    stage.setAttribute("aria-label", description);
    stage.dispatchEvent(new CustomEvent("tg-drawn", { bubbles: true, composed: true }));
    soon();
  }

  stage.addEventListener("click", (event) => {
    const row = event.composedPath()[0].__data__?.datum;
    if (row) model.send({ pick: JSON.parse(JSON.stringify(row.datum ?? row)) });
  });
  // After the next paint, so that a played card never waits for its charts.
  let due = false;
  function soon() {
    if (!due) requestAnimationFrame(() => setTimeout(() => ((due = false), draw())));
    due = true;
  }
  const resizing = new ResizeObserver(([{ contentRect }]) => {
    if (width !== (width = Math.floor(contentRect.width))) soon();
  });
  resizing.observe(stage);
  // A sliver at the screen's edge shows nothing, and is not worth the server's work.
  // Nor is a glimpse, such as a place gets while the charts above it are still being compiled.
  let glimpse;
  function sighted(entries) {
    clearTimeout(glimpse);
    if (entries.at(-1).isIntersecting) seenOnceSettled();
    else model.send({ sight: false });
  }
  function seenOnceSettled() {
    glimpse = setTimeout(() => (compiling.size ? seenOnceSettled() : model.send({ sight: true })), GLIMPSE_MS);
  }
  const watching = new IntersectionObserver(sighted, { rootMargin: "-60px 0px" });
  if (model.get("watched")) watching.observe(stage);
  const scrolling = new IntersectionObserver((entries) => (inSight = entries.at(-1).isIntersecting) && soon());
  scrolling.observe(stage);
  for (const trait of TRAITS) model.on(`change:${trait}`, soon);
  return () => {
    clearTimeout(glimpse);
    resizing.disconnect();
    watching.disconnect();
    scrolling.disconnect();
    for (const trait of TRAITS) model.off(`change:${trait}`, soon);
  };
}
