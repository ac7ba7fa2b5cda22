// The widget: draws each frame that Python sends, and reports what the visitor does. It knows no rule and no language.

function drawBoard(frame, ui) {
  const { table, bar, panel, sheet, words } = frame;
  const close = () => ui.send({ action: "close" });
  const oncancel = (event) => {
    if (event.target !== event.currentTarget) return; // A file picker's cancel bubbles up to here.
    event.preventDefault();
    close();
  };
  return h("div.layout", { lang: frame.language, is: { large: frame.large, split: table && panel.length } },
    ui.offline && h("p.offline", { role: "alert" }, words.offline,
      h("button.button", { type: "button", onclick: () => location.reload() }, words.reload)),
    bar.length > 0 && h("div.bar", {}, drawBlocks(bar, ui)),
    table && drawTable(frame, ui),
    table && frame.shortcuts && drawShortcuts(frame.shortcuts),
    panel.length > 0 && h("section.panel", { "aria-label": words.panel },
      h("div.stack", { tabindex: table ? 0 : null }, drawBlocks(panel, ui))),
    sheet.length > 0 && h("dialog.sheet", { "aria-label": sheet[0].text, oncancel, onclose: close },
      h("button.button.close", { type: "button", "aria-label": words.close, onclick: close }, "×"),
      h("div.stack", {}, drawBlocks(sheet, ui))));
}

// On a phone the felt fills the screen, and these lead to what lies below it.
function drawShortcuts(labels) {
  const find = (part, button) =>
    part === "charts" ? document.querySelector(".tg-charts") : button.closest(".tb-layout").querySelector(`.tb-${part}`);
  return h("div.shortcuts", {}, Object.entries(labels).map(([part, label]) =>
    h("button.button", {
      type: "button",
      "data-shortcut": part,
      onclick: ({ currentTarget }) => find(part, currentTarget)?.scrollIntoView(),
    }, label, h("i.arrow"))));
}

function initialize({ model }) {
  model.on("change:keep", () => withStorage(
    () => Object.entries(model.get("keep")).forEach(([key, text]) => localStorage.setItem(key, text)),
    () => model.send({ action: "storage-blocked" })));
}

function render({ model, el }) {
  const root = el.appendChild(document.createElement("div"));
  Object.assign(root, { className: "tb-board", tabIndex: -1 });
  root.dataset.lmSuppressShortcuts = true;
  let frame = {};
  let ticking = {};
  let opener = null;

  const ui = {
    selected: null,
    pressed: null,
    cardFirst: false,
    offline: false,
    send(event) {
      outbox.send({ ...event, revision: frame.revision });
    },
    select(card) {
      if (card === ui.selected) return;
      Object.assign(ui, { selected: card, cardFirst: false });
      ui.send({ action: "select", card });
      ui.redraw();
    },
    playOn(pile, preview, again) {
      if (!frame.table.playable || again) return;
      ui.cardFirst = !preview;
      if (preview) ui.send({ action: "play", card: ui.selected, pile });
      if (preview?.kind !== "misfit") ui.selected = null;
      ui.redraw();
    },
    redraw() {
      if (!frame.words) return;
      const focused = () => root.contains(root.getRootNode().activeElement);
      const hadFocus = focused();
      patch(root, [drawBoard(frame, ui)]);
      const sheet = root.isConnected && root.querySelector("dialog:not([open])");
      if (sheet) {
        opener = root.getRootNode().activeElement;
        sheet.showModal();
      } else if (hadFocus && !focused()) {
        const next = opener?.isConnected ? opener : root.querySelector("[data-card]");
        (next ?? root).focus({ preventScroll: true });
        opener = null;
      }
    },
  };

  function onFrame() {
    const before = frame;
    frame = model.get("frame");
    const held = frame.table?.playable && frame.table.hand.some(({ card, gap }) => card === ui.selected && !gap);
    if (!held || frame.revision !== before.revision) ui.selected = null;
    ui.cardFirst = false;
    ui.redraw();
    if (frame.panel?.[0]?.text !== before.panel?.[0]?.text) root.querySelector(".tb-panel > *")?.scrollTo(0, 0);
    flyCards(root, before.table, frame.table);
    wind();
  }

  // News in the panel does not restart the clock; a change on the table does.
  function wind() {
    const moment = JSON.stringify([frame.tick, frame.revision, frame.table]);
    if (moment === ticking.moment) return;
    clearTimeout(ticking.timer);
    ticking = { moment };
    if (frame.tick == null) return;
    ticking.timer = setTimeout(() => {
      ticking = {};
      ui.send({ action: "tick" });
    }, frame.tick);
  }

  function onAddress() {
    writeAddress(model.get("address"));
    if (root.querySelector("a, input")) ui.redraw();
  }

  const outbox = openOutbox(model, (offline) => {
    if (offline === ui.offline) return;
    ui.offline = offline;
    ui.redraw();
  });
  const listeners = { "change:frame": onFrame, "change:address": onAddress, "msg:custom": saveFile };
  const keys = (event) => onKey(event, root, ui);
  const wake = () => document.hidden || ui.send({ action: "wake" });

  for (const [name, listener] of Object.entries(listeners)) model.on(name, listener);
  document.addEventListener("visibilitychange", wake);
  root.addEventListener("keydown", keys);
  document.addEventListener("keydown", keys);
  onAddress();
  onFrame();
  for (const key of model.get("recall")) {
    const text = withStorage(() => localStorage.getItem(key), () => ui.send({ action: "storage-blocked" }));
    if (text) base64(new Blob([text])).then((data) => ui.send({ action: "recall", value: key, data }));
  }

  return () => {
    for (const [name, listener] of Object.entries(listeners)) model.off(name, listener);
    document.removeEventListener("keydown", keys);
    document.removeEventListener("visibilitychange", wake);
    clearTimeout(ticking.timer);
    outbox.close();
  };
}

export default { initialize, render };
