// Shows the HTML that Python sends, and reports buttons, forms, a clicker's keys and the clock.

const GIVE_UP_MS = 10_000;
const DESIGN = { width: 1024, height: 768 };

// `session:KEY` or `local:KEY`. Storage may be full or forbidden; the class goes on without it.
function withStore(name, use) {
  const [kind, key] = name.split(":");
  try {
    return use(kind === "local" ? localStorage : sessionStorage, key);
  } catch {
    return null;
  }
}

// The projector's layout is designed once, and scaled to whatever screen it gets.
function fitProjector() {
  const zoom = Math.min(innerWidth / DESIGN.width, innerHeight / DESIGN.height);
  document.documentElement.style.setProperty("--tg-zoom", Math.max(zoom, 0.7));
}

function pressKey(event, root) {
  const [target] = event.composedPath();
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || target.closest?.("dialog, .cm-editor")) return;
  const paging = event.key.startsWith("Page");
  if (!paging && (target.matches?.("input, textarea, select") || target.isContentEditable)) return;
  // Off the projector, the keys that scroll keep scrolling.
  if (/Arrow(Up|Down)/.test(event.key) && !root.querySelector(".large")) return;
  const button = root.querySelector(`[data-keys~="${CSS.escape(event.key)}"]`);
  if (!button) return;
  event.preventDefault();
  if (target.matches?.("input")) target.blur();
  button.click();
}

function render({ model, el }) {
  const root = el.appendChild(document.createElement("div"));
  const notice = Object.assign(document.createElement("p"), { className: "tg-notice error offline", role: "alert" });
  notice.textContent = model.get("offline");
  const stop = new AbortController();
  const listen = (target, type, handler, capture = false) => target.addEventListener(type, handler, { capture, signal: stop.signal });
  let timer;
  // One at a time, so that a typed tally arrives before the click that follows it.
  let sending = Promise.resolve();
  const send = (message) => (sending = sending.then(() => model.send(message)).then(() => notice.remove(), () => el.append(notice)));
  const submit = (form) => send({ action: form.dataset.action, fields: [...form.querySelectorAll("input")].map(({ value }) => value) });

  function draw() {
    morph(root, Object.assign(document.createElement("template"), { innerHTML: model.get("html") }).content);
    if (root.isConnected) root.querySelector("dialog:not([open])")?.showModal();
  }

  function wind(delay = model.get("tick")) {
    clearTimeout(timer);
    if (!model.get("tick")) return;
    timer = setTimeout(() => {
      send({ action: "tick" });
      wind(GIVE_UP_MS);
    }, delay);
  }

  function keep() {
    for (const [name, text] of Object.entries(model.get("keep"))) {
      if (text !== null) withStore(name, (store, key) => store.setItem(key, text));
    }
  }

  listen(root, "click", ({ target }) => {
    const button = target.closest("button[data-action]");
    if (!button || button.getAttribute("aria-disabled") === "true") return;
    if (button.dataset.action === "print") root.querySelector("iframe").contentWindow.print();
    else send({ action: button.dataset.action, value: button.dataset.value ?? "" });
  });
  listen(root, "submit", (event) => {
    event.preventDefault();
    submit(event.target);
  });
  listen(root, "change", ({ target }) => target.form?.dataset.eager && submit(target.form));
  listen(root, "cancel", (event) => {
    event.preventDefault();
    send({ action: "dismiss" });
  }, true);
  listen(document, "keydown", (event) => pressKey(event, root), true);
  listen(window, "resize", fitProjector);

  const listeners = {
    "change:html": draw,
    "change:tick": () => wind(),
    "change:ticks_heard": () => wind(),
    "change:keep": keep,
    "msg:custom": saveFile,
  };
  for (const [name, listener] of Object.entries(listeners)) model.on(name, listener);
  fitProjector();
  draw();
  wind();
  if (model.get("recall").length && !Object.keys(model.get("keep")).length) {
    const fields = model.get("recall").map((name) => withStore(name, (store, key) => store.getItem(key)) ?? "");
    send({ action: "recall", value: location.origin + location.pathname, fields });
  }

  return () => {
    for (const [name, listener] of Object.entries(listeners)) model.off(name, listener);
    stop.abort();
    clearTimeout(timer);
  };
}

export default { render };
