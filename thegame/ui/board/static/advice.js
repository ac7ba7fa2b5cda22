// The blocks of advice.py.

Object.assign(BLOCKS, {
  Compare: BLOCKS.Button,
  Steps: ({ items }) => h("ol.hint-steps", {}, items.map((item) => h("li", {}, item))),
});
