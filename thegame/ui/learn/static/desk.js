// Shows the HTML that Python has built and escaped, reports clicks, and keeps the address.

const MOST_BYTES = 2 ** 20 + 1; // One past the limit, so that Python can tell that a file is too large.

function render({ model, el }) {
  const root = el.appendChild(Object.assign(document.createElement("div"), { className: "ld-desk" }));
  const chart = document.createElement("div");
  const stopChart = followChart(model, chart);
  let placeKey = null;

  function draw() {
    root.innerHTML = model.get("html");
    root.querySelector("[data-chart]")?.append(chart);
    root.querySelector("[data-focus]")?.focus();
  }

  function onPlace() {
    const { key, params } = model.get("place");
    if (!params) return;
    if (placeKey !== null && key !== placeKey && Object.keys(params).length) {
      history.pushState(history.state, "", location.href);
      // As after a real link: the top of the page, for the eye and for the keyboard.
      document.querySelector(".tg-learn")?.focus({ preventScroll: true });
      document.querySelector(".tg-bar")?.scrollIntoView();
    }
    placeKey = key;
    history.replaceState(history.state, "", withParameters(location.search, params));
  }

  root.addEventListener("click", (event) => {
    const target = event.target.closest("[data-action]");
    if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const { action, value } = target.dataset;
    if (action === "print") return print();
    // A link still works when our connection does not.
    Promise.resolve(model.send({ action, value })).catch(() => target.href && location.assign(target.href));
  });
  root.addEventListener("change", async ({ target }) => {
    const [file] = target.files;
    if (file) model.send({ action: target.dataset.upload, value: file.name, data: await base64(file.slice(0, MOST_BYTES)) });
    target.value = "";
  });

  const onBack = () => location.reload();
  addEventListener("popstate", onBack);
  model.on("change:html", draw);
  model.on("change:place", onPlace);
  draw();
  onPlace();
  return () => {
    stopChart();
    removeEventListener("popstate", onBack);
    model.off("change:html", draw);
    model.off("change:place", onPlace);
  };
}

export default { render };
