// The widget: draws each frame that Python sends, and reports what the visitor does. It knows no rule and no language.

function drawBoard(frame, ui) {
  const { table, bar, panel, sheet, words } = frame;
  const error = frame.error && h("p.text.bad.error", { role: "alert" }, frame.error);
  const close = () => ui.send({ action: "close" });
  const oncancel = (event) => {
    if (event.target !== event.currentTarget) return; // A file picker's cancel bubbles up to here.
    event.preventDefault();
    close();
  };
  return h("div.layout", { lang: frame.language, is: { large: frame.large, "wide-panel": frame.wide, entering: frame.entering, split: table && panel.length } },
    frame.title && h("h1.unseen", {}, frame.title),
    ui.offline && h("p.offline", { role: "alert" }, words.offline,
      h("button.button", { type: "button", onclick: () => location.reload() }, words.reload)),
    bar.length > 0 && h("div.bar", {}, drawBlocks(bar, ui)),
    frame.notice?.length > 0 && h("div.notice", {}, drawBlocks(frame.notice, ui)),
    table && drawTable(frame, ui),
    Object.entries(frame.pictures).map(([name, words]) => ui.pictures.draw(name, words)),
    table && frame.shortcuts && drawShortcuts(frame.shortcuts),
    panel.length > 0 && h("section.panel", { "aria-label": words.panel },
      h("div.stack", { tabindex: table ? 0 : null }, !sheet.length && error, drawBlocks(panel, ui))),
    sheet.length > 0 && h("dialog.sheet", { "aria-label": sheet[0].text, oncancel, onclose: close },
      h("button.button.close", { type: "button", "aria-label": words.close, onclick: close }, "×"),
      h("div.stack", {}, drawBlocks(sheet, ui), error)));
}

// On a phone the felt fills the screen, and these lead to what lies below it.
function drawShortcuts(labels) {
  const find = (part, button) => button.closest(".tb-layout").querySelector(`.tb-${part}`);
  return h("div.shortcuts", {}, Object.entries(labels).map(([part, label]) =>
    h("button.button", {
      type: "button",
      "data-shortcut": part,
      onclick: ({ currentTarget }) => find(part, currentTarget)?.scrollIntoView(),
    }, label, h("i.arrow"))));
}

function render({ model, el }) {
  const root = el.appendChild(document.createElement("div"));
  Object.assign(root, { className: "tb-board", tabIndex: -1 });
  root.dataset.lmSuppressShortcuts = true;
  let frame = {};
  let ticking = {};
  let pulse;
  let opener = null;
  let echoing = false;
  let asked = null; // The frame that the visitor saw when pressing something away from the felt.

  const ui = {
    drafts: new Map(),
    fields: new Set(),
    unfolded: new Set(),
    typing: (action) => browser.waiting.some((event) => event.action === action),
    selected: null,
    pressed: null,
    cardFirst: false,
    offline: false,
    pictures: boardPictures(model, root, () => ui.redraw()),
    send(event) {
      browser.send({ ...event, revision: frame.revision });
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
      const awaited = root.querySelector("[data-focus]");
      ui.fields.clear();
      patch(root, [drawBoard(frame, ui)]);
      ui.pictures.fill();
      for (const action of ui.drafts.keys()) ui.fields.has(action) || ui.drafts.delete(action);
      const sheet = root.isConnected && root.querySelector("dialog:not([open])");
      if (sheet) {
        opener = root.getRootNode().activeElement;
        sheet.showModal();
      } else if (hadFocus && !focused()) {
        const next = opener?.isConnected ? opener : root.querySelector("[data-card]");
        (next ?? root).focus({ preventScroll: true });
        opener = null;
      }
      const wanted = root.querySelector("[data-focus]");
      if (wanted && wanted !== awaited) wanted.focus();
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
    // On a phone the grid and the felt take turns at the top of the page.
    if (before.table && frame.table && frame.entering !== before.entering && root.getBoundingClientRect().top < 0) root.scrollIntoView();
    if (frame.error !== before.error) showError();
    flyCards(root, before.table, frame.table);
    wind();
    if (frame.tab) document.title = frame.tab;
    if (frame.pulse) pulse ??= setInterval(() => browser.waiting.length || ui.send({ action: "tick" }), frame.pulse);
  }

  // The button that met a refusal may be far from the place where its cause is drawn.
  function showError() {
    root.querySelector(".tb-error")?.scrollIntoView({ block: "center" });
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

  // A closed sheet or a new task is about the cards, so on a phone they come back into sight.
  function onHeard({ action }) {
    if (!asked || browser.waiting.some((event) => event.action !== "tick") || action === "tick") return;
    const closed = asked.sheet.length && !frame.sheet.length;
    const begun = frame.table?.playable && (!asked.table?.playable || asked.revision !== frame.revision);
    if (closed || begun) root.querySelector(frame.entering ? ".tb-tapped" : ".tb-felt")?.scrollIntoView({ block: "nearest" });
    if (closed || !asked.notice?.length) root.querySelector(".tb-notice")?.scrollIntoView({ block: "nearest" });
    showError();
    asked = null;
  }

  // After the next paint, so that a played card never waits for the cells that follow the table.
  function echo() {
    if (echoing || model.get("echo") === model.get("changes")) return;
    echoing = true;
    requestAnimationFrame(() => setTimeout(() => {
      echoing = false;
      model.set("echo", model.get("changes"));
      model.save_changes();
    }));
  }

  const browser = openBrowser(model, {
    onHeard,
    onAddress(moved) {
      if (root.querySelector("a, input")) ui.redraw();
      if (!moved) return;
      // As after a real link: the top of the page, for the eye and for the keyboard.
      root.focus({ preventScroll: true });
      document.querySelector(".tg-bar")?.scrollIntoView();
    },
    onOffline(offline) {
      if (offline === ui.offline) return;
      ui.offline = offline;
      ui.redraw();
    },
  });
  for (const { action, value, typed } of browser.waiting) typed && ui.drafts.set(action, { text: value });
  const listeners = { "change:frame": onFrame, "change:changes": echo };
  const keys = (event) => onKey(event, root, ui);
  const pressed = (event) => (asked = event.target.closest(".tb-felt, .tb-shortcuts") ? null : frame);

  for (const [name, listener] of Object.entries(listeners)) model.on(name, listener);
  for (const name of ["click", "change", "cancel"]) root.addEventListener(name, pressed, true);
  root.addEventListener("keydown", keys);
  document.addEventListener("keydown", keys);
  onFrame();
  echo();

  return () => {
    for (const [name, listener] of Object.entries(listeners)) model.off(name, listener);
    document.removeEventListener("keydown", keys);
    clearTimeout(ticking.timer);
    clearInterval(pulse);
    ui.pictures.close();
    browser.close();
  };
}
