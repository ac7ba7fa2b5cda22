// Controls are kept between updates, so that typing and tapping never lose the focus.

function buttonRow(className, send) {
  const node = make("div", className);
  let buttons = [];

  function update(wanted) {
    buttons = wanted;
    while (node.children.length > buttons.length) node.lastChild.remove();
    buttons.forEach(({ label, note, css, enabled, pressed, ...meaning }, index) => {
      const press = (event) => {
        const { action, value, pile, enabled } = buttons[index];
        if (enabled && event.detail < 2) send({ action, value, pile });
      };
      const button = node.children[index] ?? node.appendChild(makeButton("", press));
      button.className = `tg-button ${css}`;
      button.dataset.pad = Object.values(meaning).join(" ");
      button.ariaDisabled = !enabled;
      button.ariaPressed = pressed ?? null;
      if (button.textContent !== label + note) button.replaceChildren(label, note && make("b", "", note));
    });
  }

  return { node, update };
}

function fieldSet(send) {
  const [summary, main, extra] = [make("summary", ""), make("div", "fields"), make("div", "fields")];
  const more = make("details", "", summary, extra);
  const node = make("div", "entries", main, more);
  const controls = new Map();
  const typing = new Set();

  function controlOf({ name, label, options, hint, digits, span, more }) {
    if (controls.has(name)) return controls.get(name);
    const control = make(options ? "select" : "input", "tg-field", ...(options ?? []).map(([v, text]) => new Option(text, v)));
    Object.assign(control, { name, placeholder: hint ?? "", autocomplete: "off", inputMode: digits ? "numeric" : "" });
    control.addEventListener("input", () => {
      typing.add(name);
      send({ action: "type" });
    });
    control.addEventListener("keydown", (event) => event.key === "Enter" && !options && send({ action: "study" }));
    const wrapper = make("label", name, make("span", "", label), control);
    wrapper.style.gridColumn = `span ${span}`;
    (more ? extra : main).append(wrapper);
    controls.set(name, control);
    return control;
  }

  function update(form) {
    node.hidden = !form.fields.length;
    summary.textContent = form.more;
    for (const field of form.fields) {
      const control = controlOf(field);
      // An echo of earlier keystrokes must not undo the later ones.
      if (field.text === control.value || !form.typed) typing.delete(field.name);
      if (!typing.has(field.name)) control.value = field.text;
      control.parentNode.hidden = !field.shown;
      control.ariaInvalid = field.bad;
      if (field.more && field.bad) more.open = true;
    }
  }

  const typed = () => Object.fromEntries([...typing].map((name) => [name, controls.get(name).value]));
  return { node, update, typed };
}

function render({ model, el }) {
  const send = (message) => model.send({ ...message, typed: fields.typed() });
  const [prompt, notice] = [make("p", "prompt"), make("p", "")];
  prompt.role = notice.role = "status";
  const [tools, actions, fields] = [buttonRow("tools", send), buttonRow("actions", send), fieldSet(send)];
  const grid = cardGrid((card) => send({ action: "tap", card }));
  const cards = make("div", "cards", prompt, tools.node, grid.node);
  const root = make("section", "", cards, fields.node, make("div", "foot", notice, actions.node));
  el.append(root);
  let kind;

  function draw() {
    const form = model.get("form");
    root.hidden = !form;
    if (form) {
      root.className = `tg-panel pad ${form.kind}`;
      root.ariaLabel = prompt.textContent = form.prompt;
      notice.textContent = form.notice.text;
      notice.className = form.notice.error ? "tg-notice error" : "tg-muted";
      tools.update(form.tools);
      grid.update(form.cells, form.prompt);
      fields.update(form);
      actions.update(form.actions);
    }
    // On a phone the pad and the table take turns at the top of the page, whose styles see only our host.
    el.getRootNode().host?.setAttribute("data-form", form?.kind ?? "");
    if (kind !== undefined && kind !== (form?.kind ?? null)) document.getElementById("App")?.scrollTo(0, 0);
    kind = form?.kind ?? null;
  }

  model.on("change:form", draw);
  draw();
  return () => model.off("change:form", draw);
}

export default { render };
