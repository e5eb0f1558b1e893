// The graph as a map, and one node's neighbours.

import { get } from "../api.js";
import { Chart } from "../chart.js";
import { complete } from "../completion.js";
import { $, $$, capital, h } from "../dom.js";
import { address, go, whenAsked } from "../forms.js";

const spoken = (name) => name.replaceAll("_", " ");
const folded = (name) => spoken(name).normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
const question = ({ name, kind }) => ({ node: name, kind });
const HEADINGS = { wine: "Nearest wines", ingredient: "Nearest foods", compound: "Nearest compounds" };
let nodes = [];

export function map() {
  const input = $("#node"), chart = new Chart($("canvas"), (node) => go("map", node ? question(node) : {}));
  complete(input, (text) => {
    const key = folded(text), found = key.length > 1 ? nodes.filter((node) => node.key.includes(key)) : [];
    const rank = (node) => (node.key === key) + node.key.startsWith(key);
    return [...new Set(found.sort((a, b) => rank(b) - rank(a)).map((node) => node.label))].slice(0, 8);
  });
  whenAsked($("form"), () => go("map", input.value.trim() ? { node: input.value } : {}));
  for (const button of $$(".zoom button")) button.addEventListener("click", () => chart.press(button.value));

  return async (query, signal) => {
    if (!nodes.length) {
      const { names, kinds, x, y } = await get("map", {}, signal);
      nodes = names.map((name, at) => ({ name, kind: kinds[at], x: x[at], y: y[at], label: spoken(name), key: folded(name) }));
    }
    const name = query.get("node");
    input.value = spoken(name ?? "");
    if (!name) return chart.show(nodes);
    chart.nodes = nodes;
    chart.paint();
    // A typed name may be a dish or a label, which stands for some node.
    const found = await (query.has("kind") ? get("map/node", { name, kind: query.get("kind") }, signal) : get("similar", { name }, signal));
    const groups = Object.entries(HEADINGS).map(([kind, heading]) => [heading, kind, found.nearest[kind].map((near) => near.name)]);
    groups.push([found.kind === "compound" ? "Found in" : "Goes with", "ingredient", found.goes_with]);
    const find = (name, kind) => nodes.find((node) => node.name === name && node.kind === kind);
    const neighbours = groups.flatMap(([, kind, names]) => names.slice(0, 5).map((name) => find(name, kind)));
    chart.show(nodes, find(found.name, found.kind), neighbours);
    const label = spoken(found.name), link = (name, kind) => h("li", h("a.chip", { href: address("map", question({ name, kind })) }, spoken(name)));
    const onward = { wine: ["wine", { wine: label }, "Dishes for it"], ingredient: ["pair", { dish: label }, "Wines for it"] }[found.kind];
    return {
      title: capital(label),
      status: { wine: "A wine", ingredient: "A food", compound: "A flavour compound" }[found.kind],
      content: [
        h("h2", capital(label)),
        onward && h("p", h("a", { href: address(onward[0], onward[1]) }, onward[2])),
        ...groups.map(([heading, kind, names]) => names.length > 0 && h("section", h("h3.rule", heading), h("ul.chips", names.slice(0, 5).map((name) => link(name, kind))))),
      ],
    };
  };
}
