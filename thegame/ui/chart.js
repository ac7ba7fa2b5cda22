// Draws a model's `specs` and `content` with the Vega that marimo ships, so nothing is fetched from elsewhere.

const RENDERER = "marimo-mime-renderer";
const NARROW_BELOW = 520;
const GIVE_UP_MS = 5000;

function chartRenderer(spec, width) {
  const renderer = document.createElement(RENDERER);
  const sized = spec.width === "container" ? { autosize: { type: "fit-x", contains: "padding" }, ...spec, width } : spec;
  renderer.dataset.mime = JSON.stringify("application/vnd.vegalite.v6+json");
  renderer.dataset.data = JSON.stringify(sized);
  return renderer;
}

function followChart(model, el) {
  const stage = document.createElement("div");
  stage.className = "tg-chart";
  el.append(stage);
  let shown = "";
  let drawing = false;

  // The new chart is drawn out of sight, and replaces the old one only when it is complete.
  async function draw() {
    const width = Math.floor(stage.clientWidth);
    if (drawing || !width) return;
    const form = width < NARROW_BELOW && model.get("specs").narrow ? "narrow" : "wide";
    const [spec, content] = [model.get("specs")[form], model.get("content")[form]];
    if (!spec || !content) {
      shown = "";
      stage.removeAttribute("role");
      stage.removeAttribute("aria-label");
      return stage.replaceChildren();
    }
    if (!customElements.get(RENDERER)) return stage.replaceChildren(content.description);
    const next = chartRenderer({ ...spec, datasets: { ...spec.datasets, ...content.datasets } }, width);
    if (next.dataset.data + content.description === shown) return;
    shown = next.dataset.data + content.description;
    drawing = true;
    next.className = "pending";
    next.setAttribute("aria-hidden", "true"); // The stage speaks for it; Vega leaves its marks without names.
    stage.append(next);
    const deadline = performance.now() + GIVE_UP_MS;
    const worthWaiting = () => (stage.firstChild === next ? stage.isConnected : performance.now() < deadline);
    do await new Promise(requestAnimationFrame);
    while (!next.shadowRoot?.querySelector("svg.marks g") && worthWaiting());
    while (stage.firstChild !== next) stage.firstChild.remove();
    next.className = "";
    stage.setAttribute("role", "img");
    stage.setAttribute("aria-label", content.description);
    stage.dispatchEvent(new CustomEvent("tg-drawn", { bubbles: true, composed: true }));
    drawing = false;
    draw();
  }

  stage.addEventListener("click", (event) => {
    const row = event.composedPath()[0].__data__?.datum;
    if (row) model.send({ pick: JSON.parse(JSON.stringify(row.datum ?? row)) });
  });
  // After the next paint, so that a played card never waits for its charts.
  const soon = () => requestAnimationFrame(() => setTimeout(draw));
  const resizing = new ResizeObserver(soon);
  resizing.observe(stage);
  model.on("change:content", soon);
  model.on("change:specs", soon);
  return () => {
    resizing.disconnect();
    model.off("change:content", soon);
    model.off("change:specs", soon);
  };
}
