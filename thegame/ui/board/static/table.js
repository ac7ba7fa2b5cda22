// Draws the felt: seats, deck, piles and hand.

function drawTable(frame, ui) {
  const { table, words } = frame;
  const chosen = table.hand.find((card) => card.card === ui.selected);
  const onmousedown = (event) => event.target.closest("button, a") || ui.select(null);
  return h("section.felt", { "aria-label": words.table, is: { playable: table.playable, told: frame.story != null }, onmousedown },
    h("div.top", {},
      h("ul.seats", {}, table.seats.map(drawSeat)),
      table.options.text && h("span.options", { is: { fiery: table.options.fire } }, h("span", {}, table.options.text)),
      table.badge && h("span.badge", {}, table.badge),
      h("span.left", {}, table.left)),
    drawDeck(table.deck),
    h("div.piles", { role: "group", "aria-label": words.piles },
      table.piles.map((pile, index) => drawPile(pile, chosen?.previews[index], table, ui))),
    drawMessage(frame, ui),
    h("div.hand", { role: "group", "aria-label": words.hand },
      table.hand.map((card) => drawCard(card, table, ui)),
      Array.from({ length: table.faceDown }, () => h("span.card.back"))),
    table.onCover.length > 0 && h("div.on-cover", {}, drawBlocks(table.onCover, ui)),
    h("div.actions", {}, drawBlocks(frame.actions, ui)),
    frame.story && h("p.story", { "aria-hidden": true }, frame.story),
    h("p.unseen", { "aria-live": "polite" }, chosen ? spokenPreviews(chosen, table) : table.news),
    h("p.unseen", { "aria-live": "polite" }, table.asked));
}

const spokenPreviews = (card, table) =>
  card.previews.map(({ jump, cost }, index) => `${table.piles[index].name}: ${jump} ${cost}.`).join(" ");

function drawMessage({ message, tone, gist, words }, ui) {
  const refusal = ui.cardFirst || tone === "bad";
  return h("div.message", { role: "status", is: { [tone]: true, "has-gist": gist && !refusal } },
    h("p.line", {}, ui.cardFirst ? words.cardFirst : message),
    gist && h("p.gist", {}, gist));
}

function drawSeat({ name, size, holds, moves, away, cards }) {
  const fan = Array.from({ length: size }, () => h("i"));
  return h("li.seat", { is: { moves, away } },
    h("b", {}, name),
    away && h("small", {}, away),
    cards.length ? cards.map(smallCard) : h("span.fan", { "aria-hidden": true }, fan, h("span", {}, size)),
    unseen(holds));
}

function drawDeck({ size, name, label }) {
  return h("div.deck", { role: "img", "aria-label": label, is: { empty: !size } },
    h("span.deck-name", {}, name), h("span.card.back", {}, h("b", {}, size)));
}

function drawPile(pile, preview, table, ui) {
  const { letter, top, rises, untouched, lit, fire } = pile;
  const is = { rises, falls: !rises, burning: fire, due: fire?.due, lit: lit || pile.hinted.length, [preview?.kind ?? "calm"]: true };
  const face = h("span.card.face", { key: top, is: { untouched } },
    h("i.arrow"), h("b", {}, top), h("small", { is: { gone: pile.backGone } }, pile.back));
  return h("div.pile", { key: letter, is },
    h("span.pile-name", { "aria-hidden": true }, h("b", {}, pile.name), h("i.arrow"),
      fire?.text ? h("span.deadline", {}, fire.text) : pile.direction),
    h("button.target", {
      type: "button",
      "data-pile": letter,
      "data-top": top,
      "data-fire": fire && (fire.due ? "due" : "lit"),
      "aria-label": [pile.label, preview?.jump, preview?.cost].filter(Boolean).join("; "),
      "aria-disabled": !table.playable,
      "aria-keyshortcuts": pile.name,
      is: { thick: !untouched },
      onclick: (event) => ui.playOn(letter, preview, event.detail > 1),
    }, fire && h("i.flames"), face),
    h("span.trail", { "aria-hidden": true },
      [...pile.last.map((card) => [card, false]), ...pile.laid.map((card) => [card, true])].slice(-4)
        .map(([card, now]) => h("i", { key: card, is: { now } }, card))),
    h("span.notes", { "aria-hidden": true },
      pile.requests.map(({ strength, text, by }) =>
        h("span.request", { key: by + strength, is: { [strength]: true } }, h("small", {}, by), h("b", {}, text))),
      pile.hinted.map(({ order, card }) => h("span.step", {}, h("i", {}, order), card))),
    drawFoot(pile, preview, ui));
}

function drawFoot({ letter, asks, takes }, preview, ui) {
  if (asks.length) {
    return h("div.foot.asks", {}, asks.map(({ text, label, strength, pressed, value }) =>
      h("button.ask", {
        type: "button",
        is: { [strength]: true },
        "data-ask": `${strength} ${letter}`,
        "aria-label": label,
        "aria-pressed": pressed,
        onclick: (event) => event.detail > 1 || ui.send({ action: "ask", pile: letter, value }),
      }, text)));
  }
  return h("div.foot", { "aria-hidden": true },
    preview && h("b", {}, preview.jump), h("span", {}, preview ? preview.cost : takes));
}

function drawCard({ card, gap, label, tag, unfit, fiery, lit, hint }, table, ui) {
  if (gap) return h("span.card.gap", { key: `gap ${card}`, "data-gap": card });
  return h("button.card.face", {
    key: card,
    is: { unfit, fiery, lit: lit || hint },
    type: "button",
    "data-card": card,
    "aria-label": label,
    "aria-pressed": card === ui.selected,
    "aria-disabled": !table.playable,
    onclick: () => table.playable && ui.select(card),
    onmousedown: (event) => table.playable && drag(event, card, ui),
  },
  h("b", {}, card),
  tag && h("small.tag", {}, tag),
  hint && h("span.step", {}, h("i", {}, hint.order), hint.pile));
}

// A new top card flies in from its gap in the hand, or from the seat that played it.
function flyCards(root, before, table) {
  if (!before || !table || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  table.piles.forEach(({ letter, top, laid }, index) => {
    if (top === before.piles[index].top || laid.length <= before.piles[index].laid.length) return;
    const face = root.querySelector(`[data-pile="${letter}"] .tb-face`);
    const origin = root.querySelector(`[data-gap="${top}"]`) ?? root.querySelector(".tb-seat.tb-moves");
    if (!origin) return;
    const [from, to] = [origin.getBoundingClientRect(), face.getBoundingClientRect()];
    const own = "gap" in origin.dataset;
    const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(${own ? 0.8 : 0.3}) rotate(-8deg)`;
    face.animate({ transform: [start, "none"] }, { duration: own ? 160 : 320, easing: "cubic-bezier(.2,.7,.3,1)" });
  });
}
