// The controls are made once and only filled in afterwards, so that a move never takes the focus or a drag away.

function questionTable(send) {
  const node = make("div", "questions");
  const parts = [];
  const part = (index, create) => (parts[index] ??= node.appendChild(create()));

  function update({ piles, kinds, questions }) {
    let index = 0;
    part(index++, () => make("span", ""));
    for (const pile of piles) part(index++, () => make("b", pile.rises ? "rise" : "fall", pile.name));
    questions.forEach((question, place) => {
      const [kind, pile] = [kinds[Math.floor(place / piles.length)], piles[place % piles.length]];
      if (place % piles.length === 0) part(index++, () => make("span", "kind", kind));
      const button = part(index++, () => makeButton("tg-button", () => send({ ask: question.key })));
      button.dataset.question = question.key;
      button.disabled = !question.open;
      button.ariaPressed = question.pressed;
      button.ariaLabel = `${kind}, ${pile.name}: ${question.cards} ${question.note}`;
      if (button.textContent !== question.cards + question.note)
        button.replaceChildren(question.cards, make("small", "", question.note));
    });
  }

  return { node, update };
}

function render({ model, el }) {
  const send = (message) => model.send(message);
  const [title, caption, heading, method] = [make("h2", ""), make("p", "note"), make("p", "heading"), make("p", "note")];
  const table = questionTable(send);
  const grid = cardGrid((card) => send({ pick: card }));
  const pick = makeButton("tg-button", () => send({ ask: "picked" }));
  pick.dataset.question = "picked";
  const clear = makeButton("tg-button quiet", () => send({ clear: true }));
  const picker = make("div", "", grid.node, clear);
  const chart = make("div", "");
  const [drawsText, slider] = [make("span", ""), Object.assign(make("input", ""), { type: "range", min: 1 })];
  slider.addEventListener("input", () => send({ draws: slider.valueAsNumber }));
  const draws = make("label", "draws", drawsText, slider);
  const mode = make("select", "tg-field");
  mode.addEventListener("change", () => send({ mode: mode.value }));
  const root = make("section", "chances", make("div", "top", title, pick), table.node, picker, caption, heading, chart);
  root.append(make("div", "tg-row", draws, mode), method);
  el.append(root);

  function draw() {
    const panel = model.get("panel");
    root.hidden = !panel;
    if (!panel) return;
    title.textContent = root.ariaLabel = panel.title;
    table.update(panel);
    for (const [key, node] of Object.entries({ caption, heading, method, pick, clear })) node.textContent = panel[key];
    pick.ariaPressed = Boolean(panel.cells);
    picker.hidden = !panel.cells;
    table.node.hidden = Boolean(panel.cells);
    if (panel.cells) grid.update(panel.cells, panel.pick);

    draws.hidden = panel.draws.most < 2;
    drawsText.textContent = panel.draws.label;
    slider.max = panel.draws.most;
    if (!slider.matches(":focus")) slider.value = panel.draws.value;

    const options = Object.entries(panel.modes.options);
    mode.hidden = !options.length;
    mode.ariaLabel = panel.modes.label;
    if (mode.length !== options.length) mode.replaceChildren(...options.map(([value, name]) => new Option(name, value)));
    mode.value = panel.modes.value;
  }

  model.on("change:panel", draw);
  draw();
  const stopChart = followChart(model, chart);
  return () => {
    model.off("change:panel", draw);
    stopChart();
  };
}

export default { render };
