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
