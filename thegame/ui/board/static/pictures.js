// The pictures under the hand. Python places their labels, so it is told how wide each one is.

const WIDTH_STEP = 10;

function boardPictures(model, root, redraw) {
  const open = new Map();
  const tapped = {};

  function follow(name, holder) {
    let reported;
    const plot = () => model.get("plots")[name];
    const width = () => Math.floor(holder.clientWidth / WIDTH_STEP) * WIDTH_STEP;
    function report() {
      if (!width() || !plot() || plot().width === width() || reported === `${plot().width} ${width()}`) return;
      reported = `${plot().width} ${width()}`;
      model.send({ picture: name, width: width() });
    }
    // What `followChart` expects of a chart's own model.
    const traits = {
      spec: () => model.get("designs")[name],
      // The first rows wait for the right width, which saves a phone from compiling twice.
      content: () => (plot()?.width === width() || holder.querySelector(".tg-chart > *") ? plot() : null),
      description: () => plot()?.description,
    };
    const stop = followChart({
      get: (trait) => traits[trait]?.(),
      on: (event, listener) => event === "change:content" && model.on("change:plots", listener),
      off: (event, listener) => event === "change:content" && model.off("change:plots", listener),
      send: ({ pick }) => pick?.key && ((tapped[name] = pick.key), redraw()),
    }, holder);
    const resizing = new ResizeObserver(report);
    resizing.observe(holder);
    return () => (stop(), resizing.disconnect());
  }

  const explained = (name) =>
    tapped[name] && Object.values(model.get("plots")[name]?.datasets ?? {}).flat().find(({ key }) => key === tapped[name])?.tip;
  const retell = () => Object.keys(tapped).length && redraw();
  model.on("change:plots", retell);

  return {
    draw: (name, [title, note, caption]) =>
      h("section.picture", { key: `picture ${name}`, "data-picture": name, "aria-label": title, is: { [name]: true } },
        h("header", {}, h("h2", {}, title), note && h("p", {}, note)),
        h("div.plot-holder", { "data-filled": name }),
        caption && h("p.picture-caption", { "aria-live": "polite", is: { explained: explained(name) } }, explained(name) || caption)),
    // A picture that has left the page is never put back: it would show the last player's hand.
    fill() {
      for (const [holder, stop] of open) if (!root.contains(holder)) stop(), open.delete(holder);
      for (const holder of root.querySelectorAll(".tb-plot-holder")) {
        if (!open.has(holder)) open.set(holder, follow(holder.dataset.filled, holder));
      }
    },
    close() {
      for (const stop of open.values()) stop();
      model.off("change:plots", retell);
    },
  };
}
