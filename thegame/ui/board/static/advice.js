// The blocks that compare turns.

Object.assign(BLOCKS, {
  More: BLOCKS.Button,

  Balance({ sides, rows }) {
    const most = Math.max(1, ...rows.map(([, points]) => Math.abs(points)));
    const lead = (points) => points > 0 && h("span.lead", {}, h("i", { style: `--share: ${points / most}` }), `+${points}`);
    return h("table.balance", {},
      h("thead", {}, h("tr", {}, h("td"), h("th.first", { scope: "col" }, sides[0]), h("th.second", { scope: "col" }, sides[1]))),
      h("tbody", {}, rows.map(([name, points, note]) =>
        h("tr", {},
          h("th", { scope: "row" }, name, note && h("small", {}, note)),
          h("td.first", {}, lead(points)),
          h("td.second", {}, lead(-points))))));
  },
});
