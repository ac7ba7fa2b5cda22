const GRID_STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -10, ArrowDown: 10 };

// One stop for Tab, and arrow keys within. The buttons are kept between updates, and with them the focus.
function cardGrid(onPick) {
  const node = make("div", "card-grid");
  node.setAttribute("role", "group");
  const buttons = new Map();

  function buttonOf(card) {
    if (buttons.has(card)) return buttons.get(card);
    const button = makeButton("", () => button.ariaDisabled !== "true" && onPick(card), String(card));
    button.dataset.cell = card;
    button.tabIndex = buttons.size ? -1 : 0;
    button.style.gridColumn = (card % 10) + 1;
    button.addEventListener("focus", () => buttons.forEach((each) => (each.tabIndex = each === button ? 0 : -1)));
    button.addEventListener("keydown", (event) => {
      if (!(event.key in GRID_STEPS)) return;
      event.preventDefault();
      event.stopPropagation();
      buttons.get(card + GRID_STEPS[event.key])?.focus();
    });
    buttons.set(card, button);
    node.append(button);
    return button;
  }

  function update(cells, label) {
    node.ariaLabel = label;
    for (const cell of cells) {
      const button = buttonOf(cell.card);
      button.className = cell.kind;
      button.title = button.ariaLabel = cell.label;
      button.ariaPressed = cell.pressed;
      button.ariaDisabled = !cell.enabled;
      button.dataset.corner = cell.corner;
      button.style.setProperty("--level", `${(cell.level ?? 0) * 100}%`);
    }
  }

  return { node, update };
}
