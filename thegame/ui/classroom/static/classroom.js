// What a classroom's page does besides drawing: the clicker, the chart, and the copy for paper.

const PROJECTOR = { width: 1024, height: 768 };
const OLD_CLASS_KEYS = "thegame/classroom/";
const TAB_KEY = "thegame/tab";
const PRINT_ONLY = `@media screen { #tg-printout { display: none; } }
@media print { html, body { height: auto !important; overflow: visible !important; } body > :not(#tg-printout) { display: none !important; } }`;
const [FORWARD, BACK] = [".primary", "[data-action=back]"];
const CLICKER = { PageDown: FORWARD, ArrowRight: FORWARD, ArrowDown: FORWARD, PageUp: BACK, ArrowLeft: BACK, ArrowUp: BACK };

// Draws the blocks of the classroom's blocks.py.
Object.assign(BLOCKS, {
  Presence({ activity, step }, ui) {
    document.documentElement.dataset.step = step;
    if (activity && !ui.introduced) queueMicrotask(() => introduce(ui, activity));
    ui.introduced ||= activity;
  },
  StyledText: ({ look, text, tag }) => h(`${tag}.${look}`, { role: look === "mistyped" ? "alert" : null }, text),
  Formula: ({ latex }) => h("span.formula", {}, h("marimo-tex", { key: latex }, `||(\\displaystyle ${latex}||)`)),
  Paper: ({ title, html }) => h("iframe.document", { title, srcdoc: html }),
  Plot: () => h("div.plot", { "data-filled": true }),

  DotPlot({ description, caption, labels, dots, rings, marks }) {
    const counts = dots.map((count, at) => count + (rings[at] ?? 0));
    // A tall column grows sideways too, as far as its neighbours allow, so that its dots stay large enough to count.
    const filled = [...counts.keys()].filter((at) => counts[at]);
    const slots = labels.length / Math.min(labels.length > 12 ? 2 : 1, ...filled.slice(1).map((at, index) => at - filled[index]));
    const tallest = Math.max(1, ...counts);
    const abreast = Math.min(tallest, Math.max(1, Math.round(Math.sqrt((8 * tallest) / slots))));
    const style = `--columns: ${labels.length}; --slots: ${slots}; --abreast: ${abreast}; --rows: ${Math.ceil(tallest / abreast)}`;
    const column = (count, at) => h("div", {}, Array.from({ length: count }, (_, dot) => h(dot < dots[at] ? "i" : "i.ring")));
    // A mark's words stay inside the plot, and away from the other marks.
    const leftwards = (at) => at > labels.length * (marks.some(([other]) => other > at) ? 0.25 : 0.75);
    const mark = ([at, words], level) => h("p.line-mark", { is: { far: leftwards(at) }, style: `--at: ${at}; --level: ${level}` }, words);
    return h("div.plot.dots", { role: "img", "aria-label": description, style },
      h("div.dot-columns", {}, counts.map(column), marks.map(mark)),
      h("div.dot-labels", {}, labels.map((label) => h("span", {}, label))),
      h("p", {}, caption));
  },

  Hand: ({ cards, lit }) =>
    h("ul.dealt", { is: { some: cards.length > 8, many: cards.length > 12, heap: cards.length > 24 } },
      cards.map((card) => h("li", { is: { lit: lit.includes(card), blank: !card } }, card || "?"))),

  RevealedChance: ({ fraction, text }) => h("p.chance", { "data-chance": fraction }, text),
  Deck: ({ cards, wanted, out }, ui) =>
    h("div.still", { is: { heap: cards.length > 40 } }, cards.map((card) =>
      h("button", {
        key: card,
        is: { out: out.includes(card) },
        type: "button",
        "data-unseen": card,
        "aria-pressed": wanted.includes(card),
        onclick: () => ui.send({ action: "pick", value: String(card) }),
      }, card))),

  VoteOption: ({ value, name, turn, votes, share, verdict, pressed, right, enabled }, ui) =>
    h("button.option", {
      key: value,
      is: { right },
      type: "button",
      "data-action": "choose",
      "data-value": value,
      "aria-pressed": pressed,
      "aria-disabled": !enabled,
      style: `--share:${Math.round(100 * share)}%`,
      onclick: () => enabled && ui.send({ action: "choose", value }),
    },
    h("span.what", {}, (right || name) && h("b", {}, right && "✓ ", name), h("span.cards", {}, turn.map(smallCard))),
    h("span.said", {}, votes && h("b", {}, votes), votes && verdict && " · ", verdict)),
});

// Tells the page which tab this is: a link or a reload keeps the name, and a new tab gets another.
function introduce(ui, activity) {
  // The first release kept a class in the tab. Each text is handed over once, and stays where it is.
  for (const [action, key] of [["old-entries", "entries"], ["old-place", `place/${activity}`]]) {
    withStorage(() => {
      const value = sessionStorage.getItem(OLD_CLASS_KEYS + key);
      if (!value || sessionStorage.getItem(`${OLD_CLASS_KEYS}moved/${key}`)) return;
      ui.send({ action, value });
      sessionStorage.setItem(`${OLD_CLASS_KEYS}moved/${key}`, "yes");
    });
  }
  let name = Math.random().toString(36).slice(2);
  withStorage(() => sessionStorage.setItem(TAB_KEY, (name = sessionStorage.getItem(TAB_KEY) ?? name)));
  ui.send({ action: "tab", value: name });
}

// A browser prints only the first page of a frame. So paper gets a copy of the document, and nothing else.
function copyForPaper(html) {
  const copy = Object.assign(document.createElement("div"), { id: "tg-printout" });
  copy.attachShadow({ mode: "open" }).append(new DOMParser().parseFromString(html, "text/html").documentElement);
  copy.appendChild(document.createElement("style")).textContent = PRINT_ONLY;
  return document.body.appendChild(copy);
}

// The projector's layout is designed once, and scaled to whatever screen it gets.
function fitProjector() {
  const zoom = Math.min(innerWidth / PROJECTOR.width, innerHeight / PROJECTOR.height);
  document.documentElement.style.setProperty("--tg-zoom", Math.max(zoom, 0.7));
}

function click(event, el) {
  const [target] = event.composedPath();
  const typing = target.matches?.("input, textarea, select, [role=slider]") || target.isContentEditable;
  // After Enter a clicker's arrows belong to the lesson again.
  if (event.key === "Enter" && typing && el.contains(target) && el.querySelector(".tb-remote")) setTimeout(() => target.blur());
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || target.closest?.(".cm-editor")) return;
  if (el.querySelector("dialog") || (typing && !event.key.startsWith("Page"))) return;
  // Off the projector, the keys that scroll keep scrolling.
  if (/Arrow(Up|Down)/.test(event.key) && !el.querySelector(".tb-large")) return;
  const button = event.key in CLICKER && el.querySelector(`.tb-remote > ${CLICKER[event.key]}`);
  if (!button) return;
  event.preventDefault();
  event.stopPropagation();
  button.click();
}

const findPlot = (blocks) => blocks?.map((block) => (block.kind === "Plot" ? block : findPlot(block.blocks))).find(Boolean);

function renderClassroom({ model, el }) {
  const closeBoard = render({ model, el });
  const leaving = new AbortController();
  const { signal } = leaving;
  let slot, chart, paper;

  function currentPlot() {
    const plot = findPlot(model.get("frame").panel);
    return plot && { spec: JSON.parse(plot.spec), ...JSON.parse(plot.content) };
  }

  function onFrame() {
    // A chart that has left the page is never put back: for a moment it would show the last class's answer.
    const found = el.querySelector(".tb-plot[data-filled]");
    if (found !== slot) {
      chart?.close();
      [slot, chart] = [found, found && openChart(found, currentPlot)];
    }
    chart?.update();
    const html = el.querySelector("iframe")?.srcdoc;
    if (html) paper ??= copyForPaper(html);
  }

  const leaveSlider = (event) => event.composedPath().some((node) => node.nodeName === "MARIMO-SLIDER") &&
    setTimeout(() => document.activeElement.blur());
  document.addEventListener("keydown", (event) => click(event, el), { capture: true, signal });
  document.addEventListener("pointerup", leaveSlider, { signal });
  addEventListener("resize", fitProjector, { signal });
  model.on("change:frame", onFrame);
  fitProjector();
  onFrame();

  return () => {
    model.off("change:frame", onFrame);
    leaving.abort();
    chart?.close();
    paper?.remove();
    closeBoard();
  };
}

export default { render: renderClassroom };
