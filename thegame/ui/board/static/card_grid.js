// All 98 cards as buttons, ten to a row, so that a backward trick is the cell above or below.

const GRID_STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -10, ArrowDown: 10 };

// One stop for Tab, and arrow keys within.
BLOCKS.CardGrid = ({ label, action, cells }, ui) =>
  h("div.card-grid", { role: "group", "aria-label": label }, cells.map(({ card, state, label, corner, pressed, enabled, level }) =>
    h("button", {
      key: card,
      is: { [`is-${state}`]: true },
      type: "button",
      tabindex: card === (ui.gridStop ?? cells[0].card) ? 0 : -1,
      title: label,
      style: `grid-column: ${(card % 10) + 1}; --level: ${level * 100}%`,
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
    }, card)));
