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
  // Classes, because a `:has()` on so large an element is checked again at every card.
  const is = {
    [frame.layout]: true,
    split: table && panel.length,
    pictured: Object.keys(frame.pictures).length,
    "ranges-only": frame.pictures.ranges && !frame.pictures.chances,
  };
  return h("div.layout", { lang: frame.language, is },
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
  const find = (part, button) => button.closest(".tb-layout").querySelector(`.tb-${part}, [data-picture=${part}]`);
  return h("div.shortcuts", {}, Object.entries(labels).map(([part, label]) =>
    h("button.button", {
      type: "button",
      "data-shortcut": part,
      onclick: ({ currentTarget }) => find(part, currentTarget)?.scrollIntoView(),
    }, label, h("i.arrow"))));
}

const UNANSWERED_MS = 100;

function render({ model, el }) {
  const root = el.appendChild(document.createElement("div"));
  Object.assign(root, { className: "tb-board", tabIndex: -1 });
  root.dataset.lmSuppressShortcuts = true;
  let frame = {};
  let ticking = {};
  let pulse;
  let redrawing;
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
      ui.cardFirst = ui.selected === null;
      if (ui.cardFirst) return ui.redraw();
      ui.send({ action: "play", card: ui.selected, pile });
      if (preview.kind !== "misfit") ui.selected = null;
      // The answer is usually here sooner, and one drawing then does for both.
      redrawing = setTimeout(ui.redraw, UNANSWERED_MS);
    },
    redraw() {
      clearTimeout(redrawing);
      if (!frame.words) return;
      const focused = () => root.contains(root.getRootNode().activeElement);
      const hadFocus = focused();
      const awaited = root.querySelector("[data-focus]");
      // Removing the focused card would make the browser lay out a half-changed table, which takes about 10 ms.
      const held = hadFocus && root.querySelector("[data-card]:focus");
      if (held && frame.table?.hand.some(({ card, gap }) => gap && card === Number(held.dataset.card))) held.blur();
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
    if (before.table && frame.table && frame.layout !== before.layout && root.getBoundingClientRect().top < 0) root.scrollIntoView();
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
    if (closed || begun) root.querySelector(frame.layout === "entering" ? ".tb-tapped" : ".tb-felt")?.scrollIntoView({ block: "nearest" });
    if (closed || !asked.notice?.length) root.querySelector(".tb-notice")?.scrollIntoView({ block: "nearest" });
    showError();
    asked = null;
  }

  // After the next paint, so that a played card never waits for the cells that follow the table.
  function echo() {
    if (echoing || model.get("echo") === model.get("changes")) return;
    echoing = true;
    afterPaint(() => {
      echoing = false;
      model.set("echo", model.get("changes"));
      model.save_changes();
    });
  }

  const browser = openBrowser(model, {
    onHeard,
    onAddress(moved) {
      for (const link of root.querySelectorAll("[data-carry]")) link.setAttribute("href", withOwnGame(link.getAttribute("href")));
      if (root.querySelector(".tb-share")) ui.redraw();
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
    clearTimeout(redrawing);
    clearInterval(pulse);
    ui.pictures.close();
    browser.close();
  };
}

// Describes elements, and changes the page only where it differs, so that focus and animations survive a redraw.

// Jupyter has no shadow DOM, so class names get a prefix. These few come from the tutor's shared style sheet.
const SHARED = { button: "tg-button", primary: "primary", unseen: "tg-unseen" };

function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const { key, is = {}, ...attributes } = props ?? {};
  const names = [...classes, ...Object.keys(is).filter((name) => is[name])];
  if (names.length) attributes.class = names.map((name) => SHARED[name] ?? `tb-${name}`).join(" ");
  const shown = children.flat(Infinity).filter((child) => child || child === 0);
  return { tag, key: key ?? selector, attributes, children: shown };
}

// Any other element gets `value` as an attribute: an option without one would follow its label.
const HOLDS_INPUT = new Set(["input", "select", "textarea"]);

const drawnAs = new WeakMap();

function patch(parent, children) {
  const keyOf = (child) => child.key ?? "#text";
  const spare = [...parent.childNodes];
  const nodes = children.map((child) => {
    const found = spare.findIndex((node) => drawnAs.has(node) && keyOf(drawnAs.get(node)) === keyOf(child));
    if (found >= 0) return spare.splice(found, 1)[0];
    return child.tag ? document.createElement(child.tag) : document.createTextNode("");
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
    refresh(node, children[index]);
  });
}

function refresh(node, child) {
  const before = drawnAs.get(node)?.attributes ?? {};
  drawnAs.set(node, child);
  if (!child.tag) {
    if (node.data !== String(child)) node.data = child;
    return;
  }
  // Other code fills such an element.
  if (!child.attributes["data-filled"]) patch(node, child.children);
  for (const name of new Set([...Object.keys(before), ...Object.keys(child.attributes)])) {
    const value = child.attributes[name];
    if (value === before[name]) continue;
    if (name.startsWith("on")) node[name] = value;
    else if (name === "value" && HOLDS_INPUT.has(child.tag)) node.value === value || (node.value = value ?? "");
    else if (value == null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
}

const unseen = (text) => h("span.unseen", {}, text);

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
    // The first rows wait for the right width, which saves a phone from compiling twice.
    const drawable = () => holder.querySelector(".tg-chart > *") || plot()?.width === width();
    const chart = openChart(holder, () => (drawable() ? { spec: model.get("designs")[name], ...plot() } : null), {
      onPick: ({ key }) => key && ((tapped[name] = key), redraw()),
    });
    const resizing = new ResizeObserver(report);
    resizing.observe(holder);
    return { update: chart.update, close: () => (chart.close(), resizing.disconnect()) };
  }

  function onPlots() {
    for (const chart of open.values()) chart.update();
    if (Object.keys(tapped).length) redraw();
  }

  const explained = (name) =>
    tapped[name] && Object.values(model.get("plots")[name]?.datasets ?? {}).flat().find(({ key }) => key === tapped[name])?.tip;
  model.on("change:plots", onPlots);

  return {
    draw: (name, [title, note, caption]) =>
      h("section.picture", { key: `picture ${name}`, "data-picture": name, "aria-label": title },
        h("header", {}, h("h2", {}, title), note && h("p", {}, note)),
        h("div.plot-holder", { "data-filled": name }),
        caption && h("p.picture-caption", { "aria-live": "polite", is: { explained: explained(name) } }, explained(name) || caption)),
    // A picture that has left the page is never put back: it would show the last player's hand.
    fill() {
      for (const [holder, chart] of open) if (!root.contains(holder)) chart.close(), open.delete(holder);
      for (const holder of root.querySelectorAll(".tb-plot-holder")) {
        if (!open.has(holder)) open.set(holder, follow(holder.dataset.filled, holder));
      }
    },
    close() {
      for (const chart of open.values()) chart.close();
      model.off("change:plots", onPlots);
    },
  };
}

// The keyboard presses the same buttons as the mouse.

function onKey(event, root, ui) {
  const [target] = event.composedPath();
  const here = root.contains(target);
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.repeat && !event.key.startsWith("Arrow")) return;
  if (!(here || target === document.body) || !root.offsetParent || root.querySelector("dialog")) return;
  if (target.matches("input, textarea, select")) return;

  // By position on the keyboard if the layout is not Latin, or has signs on its row of digits.
  const key = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.match(/^(?:Key|Digit)(.)$/)?.[1] ?? event.key;
  const shortcut = root.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
  const slot = /^[1-9]$/.test(key) && root.querySelector(`.tb-playable .tb-hand > button:nth-child(${key})`);
  const next = here && neighbour(root, target, key);
  if (next) next.focus();
  else if (shortcut) shortcut.click();
  else if (slot) {
    slot.focus();
    slot.click();
  } else if (key === "Escape" && ui.selected !== null) ui.select(null);
  else return;
  event.preventDefault();
  event.stopPropagation();
}

function neighbour(root, target, key) {
  const all = (selector) => [...root.querySelectorAll(`.tb-playable ${selector}`)];
  const [cards, piles] = [all("[data-card]"), all("[data-pile]")];
  const row = [cards, piles].find((buttons) => buttons.includes(target));
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (row && step) return row.at((row.indexOf(target) + step) % row.length);
  if (row === cards && key === "ArrowUp") return piles[0];
  if (row === piles && key === "ArrowDown") return cards.find((card) => card.ariaPressed === "true") ?? cards[0];
  return null;
}

// With a mouse a card can also be dragged to a pile. Fingers keep scrolling the page, and tap.

const DRAG_FROM_PX = 12;

function drag(down, card, ui) {
  if (down.button !== 0) return;
  const face = down.currentTarget;
  const held = new AbortController();
  let dragging = false;

  addEventListener("mousemove", ({ clientX, clientY }) => {
    const [x, y] = [clientX - down.clientX, clientY - down.clientY];
    dragging ||= Math.hypot(x, y) > DRAG_FROM_PX;
    if (!dragging) return;
    ui.select(card);
    face.classList.add("tb-dragged");
    face.style.transform = `translate(${x}px, ${y}px)`;
  }, { signal: held.signal });

  addEventListener("mouseup", (up) => {
    held.abort();
    face.classList.remove("tb-dragged");
    face.style.transform = "";
    if (dragging) up.composedPath().find((node) => node.dataset?.pile)?.click();
  }, { signal: held.signal });
}
