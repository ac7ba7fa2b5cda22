// A native slider for each setting. It steps through that setting's values, which need not be evenly spaced.

const WHILE_DRAGGING_MS = 150;

function render({ model, el }) {
  const make = (parent, tag, properties) => parent.appendChild(Object.assign(document.createElement(tag), properties));
  const root = make(el, "div", { className: `${model.get("classes")} sliders` });
  let timer;

  const sliders = model.get("rows").map(({ name, label, values }) => {
    const row = make(root, "label");
    make(row, "span", { textContent: label });
    const figure = make(row, "b", { ariaHidden: true });
    const input = make(row, "input", { type: "range", name, max: values.length - 1 });
    const show = (value) => {
      input.value = values.indexOf(value);
      figure.textContent = input.ariaValueText = value;
    };
    input.addEventListener("input", () => {
      show(values[input.value]);
      timer ??= setTimeout(report, WHILE_DRAGGING_MS);
    });
    // Otherwise a clicker's arrow would move the slider instead of the lesson.
    input.addEventListener("pointerup", () => setTimeout(() => input.blur()));
    return { name, show, read: () => values[input.value] };
  });

  function report() {
    timer = null;
    model.set("settings", Object.fromEntries(sliders.map(({ name, read }) => [name, read()])));
    model.save_changes();
  }

  const moveTo = (settings) => sliders.forEach(({ name, show }) => show(settings[name]));
  const onMessage = (settings) => {
    moveTo(settings);
    report();
  };
  moveTo(model.get("settings"));
  model.on("msg:custom", onMessage);
  return () => model.off("msg:custom", onMessage);
}

export default { render };
