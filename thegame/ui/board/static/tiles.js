// The blocks of a page that has no card table.

const miniature = (sign) => h("span.miniature", {}, sign);

Object.assign(BLOCKS, {
  Hero: ({ eyebrow, title, blocks, cards }, ui) =>
    h("section.hero", {},
      h("div.stack", {}, h("p.eyebrow", {}, eyebrow), h("h2.heading", {}, title), drawBlocks(blocks, ui)),
      h("div.spread", { "aria-hidden": true }, cards.map(miniature))),

  Tile: ({ sign, title, text, link, count, share, done }, ui) =>
    h(link ? "a.tile" : "div.tile", { is: { done }, ...(link && linkAttributes(link, ui)) },
      miniature(sign),
      h("div", {}, h("b", {}, title), text && h("span.caption", {}, text),
        share !== null && h("span.meter", { style: `--share: ${100 * share}%` })),
      count && h("span.count", {}, count)),

  Wide: ({ label, block }, ui) => h("div.wide", { tabindex: 0, role: "group", "aria-label": label }, drawBlocks([block], ui)),

  Print: ({ label }) => h("button.button.primary", { type: "button", "data-action": "print", onclick: () => print() }, label),
});
