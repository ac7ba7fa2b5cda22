// Reports what the browser's storage holds, and replaces it only if no other tab has changed it since.

function render({ model }) {
  const key = model.get("key");

  function report(order) {
    let text = null;
    let blocked = false;
    try {
      text = localStorage.getItem(key) ?? "";
      if (order?.was === text) {
        localStorage.setItem(key, order.text);
        text = order.text;
      }
    } catch {
      blocked = true;
    }
    // A report that is lost in an outage is made good by the next one.
    Promise.resolve(model.send({ text, blocked })).catch(() => {});
  }

  const onOrder = () => report(model.get("order"));
  const onStorage = (event) => [key, null].includes(event.key) && report();
  model.on("change:order", onOrder);
  addEventListener("storage", onStorage);
  report();
  return () => {
    model.off("change:order", onOrder);
    removeEventListener("storage", onStorage);
  };
}

export default { render };
