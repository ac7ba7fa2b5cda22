// Changes the page only where new HTML differs, so that focus and half-typed text survive live updates.

function morph(parent, model) {
  const [nodes, wanted] = [[...parent.childNodes], [...model.childNodes]];
  wanted.forEach((next, index) => {
    const node = nodes[index];
    if (!node) parent.append(next);
    else if (kindOf(node) !== kindOf(next)) node.replaceWith(next);
    else if (node.nodeType === Node.TEXT_NODE) node.data = next.data;
    else {
      copyAttributes(node, next);
      morph(node, next);
    }
  });
  for (const node of nodes.slice(wanted.length)) node.remove();
}

// What was typed into one form must not turn up in another.
const kindOf = (node) => (node.nodeName === "FORM" ? node.dataset.action : node.nodeName);

function copyAttributes(node, next) {
  for (const name of node.getAttributeNames()) if (name !== "open" && !next.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of next.attributes) {
    if (node.getAttribute(name) === value) continue;
    node.setAttribute(name, value);
    if (name === "value") node.value = value;
  }
}
