// Draws charts with the Vega that marimo ships, so nothing is fetched from elsewhere.
// Compiling a spec is slow, so a chart that keeps its spec and its width only has its rows replaced.

const RENDERER = "marimo-mime-renderer";
const GIVE_UP_MS = 5000;

const afterPaint = (work) => requestAnimationFrame(() => setTimeout(work));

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

// `current()` gives the `spec`, `datasets` and `description` to draw in `el`. Call `update` when they have changed.
function openChart(el, current, { onPick, onSight } = {}) {
  const stage = el.appendChild(Object.assign(document.createElement("div"), { className: "tg-chart" }));
  let shown = {};
  let width = 0;
  let due = false;
  let drawing = false;
  let inSight = true;

  // A played card never waits for its charts.
  function update() {
    if (!due) afterPaint(() => ((due = false), draw()));
    due = true;
  }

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
    if (svg()) new MutationObserver(update).observe(svg().parentNode, { childList: true });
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
    const { spec, datasets, description } = current() ?? {};
    if (!spec || !datasets) return clear();
    if (!customElements.get(RENDERER)) return stage.replaceChildren(description);
    const rows = rowsAsText(datasets);
    const design = JSON.stringify([spec, width, [...rows.keys()]]);
    const wanted = [design, description, ...rows.values()].join();
    const view = viewOf(stage.firstChild);
    // Off the screen only the words are kept up to date.
    const canWait = !inSight && shown.wanted && design === shown.design;
    if (canWait || (wanted === shown.wanted && view === shown.view)) return stage.setAttribute("aria-label", description);
    drawing = true;
    try {
      if (view && design === shown.design) await replaceRows(view, view === shown.view ? shown.rows : null, rows);
      else await compile(spec, datasets);
    } finally {
      drawing = false;
    }
    shown = { wanted, design, rows, view: viewOf(stage.firstChild) };
    stage.firstChild.style.display = "";
    stage.setAttribute("role", "img");
    stage.setAttribute("aria-label", description);
    stage.dispatchEvent(new CustomEvent("tg-drawn", { bubbles: true, composed: true }));
    update();
  }

  stage.addEventListener("click", (event) => {
    const row = event.composedPath()[0].__data__?.datum;
    if (row) onPick?.(JSON.parse(JSON.stringify(row.datum ?? row)));
  });
  const resizing = new ResizeObserver(([{ contentRect }]) => {
    if (width !== (width = Math.floor(contentRect.width))) update();
  });
  const scrolling = new IntersectionObserver((entries) => {
    inSight = entries.at(-1).isIntersecting;
    onSight?.(inSight);
    if (inSight) update();
  });
  resizing.observe(stage);
  scrolling.observe(stage);
  return { update, close: () => (resizing.disconnect(), scrolling.disconnect()) };
}

// The widget of `kit.Chart`.
function renderChart({ model, el }) {
  let sight = true;
  const report = () => model.get("watched") && model.send({ sight });
  const chart = openChart(el, () => ({ spec: model.get("spec"), ...model.get("content") }), {
    onPick: (pick) => model.send({ pick }),
    onSight: (now) => ((sight = now), report()),
  });
  const listeners = { "change:spec": chart.update, "change:content": chart.update, "change:watched": report };
  for (const [name, listener] of Object.entries(listeners)) model.on(name, listener);
  return () => {
    for (const [name, listener] of Object.entries(listeners)) model.off(name, listener);
    chart.close();
  };
}
