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
