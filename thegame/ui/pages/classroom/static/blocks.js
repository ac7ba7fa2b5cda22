// Draws the blocks of the classroom's blocks.py.

Object.assign(BLOCKS, {
  Presence(block, ui) {
    presences.set(ui, block);
    return null;
  },
  Words: ({ look, text, tag }) => h(`${tag}.${look}`, { role: look === "mistyped" ? "alert" : null }, text),
  Formula: ({ latex }) => h("span.formula", {}, h("marimo-tex", { key: latex }, `||(\\displaystyle ${latex}||)`)),
  Image: ({ look, source, spoken }) => h(`img.${look}`, { src: source, alt: spoken }),
  Paper: ({ title, html }) => h("iframe.document", { title, srcdoc: html }),
  Plot: () => h("div.plot", { "data-filled": true }),

  Hand: ({ cards, lit }) =>
    h("ul.dealt", { is: { some: cards.length > 8, many: cards.length > 12, heap: cards.length > 24 } },
      cards.map((card) => h("li", { is: { lit: lit.includes(card) } }, card))),

  Chance: ({ fraction, text }) => h("p.chance", { "data-chance": fraction }, text),
  Deck: ({ cards, wanted, out }, ui) =>
    h("div.still", { is: { heap: cards.length > 40 } }, cards.map((card) =>
      h("button", {
        key: card,
        is: { out: out.includes(card) },
        type: "button",
        "data-unseen": card,
        "aria-pressed": wanted.includes(card),
        onclick: () => ui.send({ action: "pick", value: String(card) }),
      }, card))),

  Option: ({ value, name, turn, votes, share, verdict, pressed, right, enabled }, ui) =>
    h("button.option", {
      key: value,
      is: { right },
      type: "button",
      "data-action": "choose",
      "data-value": value,
      "aria-pressed": pressed,
      "aria-disabled": !enabled,
      style: `--share:${Math.round(100 * share)}%`,
      onclick: () => enabled && ui.send({ action: "choose", value }),
    },
    h("span.what", {}, (right || name) && h("b", {}, right && "✓ ", name), h("span.cards", {}, turn.map(smallCard))),
    h("span.said", {}, votes && h("b", {}, votes), votes && verdict && " · ", verdict)),
});
