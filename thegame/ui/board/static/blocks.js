// Draws the blocks of blocks.py. `ui` is the board: its `send`, `redraw` and passing state.

const NOT_TWICE = new Set(["end-turn", "undo", "pause"]);
const GRID_STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -10, ArrowDown: 10 };

const drawBlocks = (blocks, ui) => blocks.map((block) => BLOCKS[block.kind](block, ui));

function withOwnGame(href) {
  const own = new URLSearchParams(location.search);
  return withParameters(href, { g: own.get("g"), game: own.get("game") });
}

const miniature = (sign) => h("span.miniature", {}, sign);

function smallCard(item) {
  const pile = item.pile && h("span.onto", { is: { rises: item.rises, falls: !item.rises } }, item.pile);
  return h("span.small", {}, h("b", {}, item.card ?? item), pile);
}

function linkAttributes({ href, carry, action, current }, ui) {
  const address = () => (carry ? withOwnGame(href) : href);
  function onclick(event) {
    if (!action || event.ctrlKey || event.metaKey || event.shiftKey) return leaveFor(event, address);
    event.preventDefault();
    ui.send({ action, value: href });
  }
  return { href: address(), "data-carry": carry || null, "aria-current": current ? "page" : null, onclick };
}

const BLOCKS = {
  Heading: ({ text }) => h("h2.heading", {}, text),
  Paragraph: ({ text, tone }) => h("p.text", { is: { [tone]: true } }, text),
  // A line breaks before an option, and not between the option and its value.
  Command: ({ text }) => h("code.command", {}, text.split(/ (?=--)/).map((part, index) => [index > 0 && " ", h("span", {}, part)])),
  Bullets: ({ items, numbered }) => h(numbered ? "ol.hint-steps" : "ul.bullets", {}, items.map((item) => h("li", {}, item))),
  Row: ({ blocks }, ui) => h("div.row", {}, drawBlocks(blocks, ui)),
  Box: ({ blocks, css, live }, ui) =>
    h(`div.${css.replaceAll(" ", ".")}`, { "aria-live": live ? "polite" : null }, drawBlocks(blocks, ui)),
  Item: ({ blocks, actions }, ui) =>
    h("div.item", {}, h("div.stack", {}, drawBlocks(blocks, ui)), h("div.row", {}, drawBlocks(actions, ui))),
  Figure: ({ value, caption }) => h("p.figure", {}, h("b", {}, value), " ", h("span", {}, caption)),
  Cards: ({ cards, label }) => h("div.cards", {}, label && h("span.caption", {}, label), cards.map(smallCard)),

  Link: (link, ui) => h("a.button", { is: { primary: link.primary }, ...linkAttributes(link, ui) }, link.label),

  Run: ({ pile, cards, notes, lit }) =>
    h("div.run", { is: { rises: pile.rises, falls: !pile.rises } },
      h("b.run-name", {}, pile.name, h("i.arrow")),
      cards.map((card, index) => [
        notes[index - 1] && h("span.run-note", { is: { lit: lit.includes(card) } }, notes[index - 1]),
        h("span.card.face", { is: { lit: lit.includes(card) } }, h("b", {}, card)),
      ])),

  Button: ({ label, action, value, primary, enabled, pressed, key, spoken }, ui) =>
    h("button.button", {
      key: `button ${action} ${value}`,
      is: { primary },
      type: "button",
      "data-action": action,
      "data-value": value || null,
      // Unlike `disabled`, this keeps the focus, and lets End turn say why the turn cannot end.
      "aria-disabled": !enabled,
      "aria-pressed": pressed,
      "aria-label": spoken || null,
      "aria-keyshortcuts": key || null,
      onclick(event) {
        // The second half of a double click may land on a button that has only just appeared there.
        if (event.detail > 1 && (NOT_TWICE.has(action) || event.currentTarget !== ui.pressed)) return;
        ui.pressed = event.currentTarget;
        if (action === "undo") ui.select(null);
        if (enabled || action === "end-turn") ui.send({ action, value });
      },
    }, label),

  Choice({ label, action, options, chosen, compact }, ui) {
    const key = `choice ${action} ${compact}`;
    if (compact) {
      const onchange = (event) => ui.send({ action, value: event.target.value });
      const list = options.map(([value, text]) => h("option", { value }, text));
      const select = h("select", { "data-choice": action, value: chosen, onchange }, list);
      return h("label.choice.compact", { key }, h("span.caption", {}, label), select);
    }
    const buttons = options.map(([value, text]) =>
      BLOCKS.Button({ label: text, action, value, enabled: true, pressed: value === chosen }, ui));
    return h("div.choice", { key, role: "group", "aria-label": label },
      h("span.caption", { "aria-hidden": true }, label), h("div.joined", {}, buttons));
  },

  Field({ label, action, text, lines, enter, invalid, focus, hint, digits }, ui) {
    // What was typed stays until Python has heard all of it, and has since said something else.
    const draft = ui.drafts.get(action);
    if (draft && ui.typing(action)) draft.answer = text;
    else if (draft?.answer !== text) ui.drafts.delete(action);
    ui.fields.add(action);
    const input = h(lines > 1 ? "textarea" : "input", {
      "data-field": action,
      "data-focus": focus || null,
      "aria-invalid": invalid || null,
      value: ui.drafts.get(action)?.text ?? text,
      rows: lines,
      placeholder: hint || null,
      inputmode: digits ? "decimal" : null,
      oninput({ target }) {
        ui.drafts.set(action, { text: target.value, answer: text });
        ui.send({ action, value: target.value, typed: true });
        ui.redraw();
      },
      onkeydown({ key, isComposing }) {
        if (key === "Enter" && !isComposing && lines === 1 && enter) ui.send({ action: enter });
      },
    });
    return h("label.field", { key: `field ${action}` }, h("span.caption", {}, label), input);
  },

  Upload({ label, action, most }, ui) {
    async function onchange({ target }) {
      const [file] = target.files;
      if (file) ui.send({ action, value: file.name, data: await base64(file.slice(0, most + 1)) });
      target.value = "";
    }
    return h("label.button", { key: `upload ${action}` }, label, h("input.unseen", { type: "file", onchange }));
  },

  Grid({ head, rows, wide }, ui) {
    const isNote = (row) => row.length === 1 && head.length > 1;
    const cell = (content, _, row) =>
      h("td", { colspan: isNote(row) ? head.length : null }, content.kind ? drawBlocks([content], ui) : content);
    const table = h("table.grid", {},
      head.length > 0 && h("thead", {}, h("tr", {}, head.map((text) => h("th", { scope: "col" }, text)))),
      h("tbody", {}, rows.map((row) => h("tr", { is: { note: isNote(row) } }, row.map(cell)))));
    return wide ? h("div.wide", { tabindex: 0, role: "group", "aria-label": wide }, table) : table;
  },

  ProgressBar: ({ label, share }) =>
    h("label.progress", {}, h("span.caption", {}, label), h("progress", { max: 1, value: share })),

  Fold({ label, blocks, open }, ui) {
    if (open) ui.unfolded.add(label);
    return h("details.fold", { key: `fold ${label}`, open: ui.unfolded.has(label) ? "" : null },
      h("summary", {}, label), h("div.stack", {}, drawBlocks(blocks, ui)));
  },

  Share({ label, done, spoken, href, qr }, ui) {
    // The name of the game in this browser means nothing in another.
    const link = href || new URL(withParameters(location.search, { game: null }), location).href;
    async function onclick(event) {
      await copyFrom(event.target.previousSibling);
      ui.copied = link;
      ui.redraw();
    }
    return h("div.invitation", { "data-invite": href || null },
      qr && h("img.qr", { src: qr, alt: spoken }),
      h("div.share", {},
        h("input", { readonly: "", value: link, "aria-label": label, onfocus: (event) => event.target.select() }),
        h("button.button.primary", { type: "button", "aria-live": "polite", onclick }, ui.copied === link ? done : label)));
  },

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

  Print: ({ label }) => h("button.button.primary", { type: "button", "data-action": "print", onclick: () => print() }, label),

  // Ten cards to a row, so that a backward trick is the cell above or below. One stop for Tab, and arrow keys within.
  CardGrid: ({ label, action, cells }, ui) =>
    h("div.card-grid", { role: "group", "aria-label": label }, cells.map(({ card, state, label, corner, pressed, enabled }) =>
      h("button", {
        key: card,
        is: { [`is-${state}`]: true },
        type: "button",
        tabindex: card === (ui.gridStop ?? cells[0].card) ? 0 : -1,
        title: label,
        style: `grid-column: ${(card % 10) + 1}`,
        "data-cell": card,
        "data-corner": corner,
        "aria-label": label,
        "aria-pressed": pressed,
        "aria-disabled": !enabled,
        onclick: () => enabled && ui.send({ action, card }),
        onfocus() {
          ui.gridStop = card;
          ui.redraw();
        },
        onkeydown(event) {
          if (!(event.key in GRID_STEPS)) return;
          event.preventDefault();
          event.currentTarget.parentNode.querySelector(`[data-cell="${card + GRID_STEPS[event.key]}"]`)?.focus();
        },
      }, card))),
};

BLOCKS.Compare = BLOCKS.Button;
