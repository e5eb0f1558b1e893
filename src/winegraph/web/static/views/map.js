// The graph as a map, and one node's neighbours.

import { useAnswer } from "../answers.js";
import { get } from "../api.js";
import { Chart } from "../chart.js";
import { capital, html, useEffect, useRef } from "../html.js";
import { aboutDish, Ask, Link } from "../parts/fields.js";
import { Outcome } from "../parts/outcome.js";
import { ask } from "../state.js";

const HEADINGS = { wine: "Nearest wines", ingredient: "Nearest foods", compound: "Nearest compounds" };
const KINDS = { wine: "A wine", ingredient: "A food", compound: "A flavour compound" };
const SHOWN = 5;

const spoken = (name) => name.replaceAll("_", " ");
const folded = (name) => spoken(name).normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
const find = (name) => ask({ node: name, kind: "" });

async function loadNodes(signal) {
  const { names, kinds, x, y } = await get("map", {}, signal);
  return names.map((name, at) => ({ name, kind: kinds[at], x: x[at], y: y[at], label: spoken(name), key: folded(name) }));
}

export function MapView({ query }) {
  const canvas = useRef();
  const chart = useRef();
  const name = query.get("node");
  const kind = query.get("kind");
  const whole = useAnswer("map", loadNodes);
  // A typed name may be a dish or a label, which stands for some node.
  const answer = useAnswer(name && ["node", name, kind], (signal) =>
    kind ? get("map/node", { name, kind }, signal) : get("similar", { name }, signal),
  );
  const nodes = whole.value;
  const found = answer.value;

  useEffect(() => {
    chart.current = new Chart(canvas.current, (node) => ask({ node: node?.name, kind: node?.kind }));
  }, []);

  useEffect(() => {
    if (!nodes) return;
    if (!found) return chart.current.show(nodes);
    const nodeOf = (name, kind) => nodes.find((node) => node.name === name && node.kind === kind);
    const neighbours = groupsOf(found).flatMap((group) => group.names.map((each) => nodeOf(each, group.kind)));
    chart.current.show(nodes, nodeOf(found.name, found.kind), neighbours);
  }, [nodes, found]);

  function suggest(text) {
    const key = folded(text);
    const matches = nodes && key.length > 1 ? nodes.filter((node) => node.key.includes(key)) : [];
    const rank = (node) => (node.key === key) + node.key.startsWith(key);
    return [...new Set(matches.sort((a, b) => rank(b) - rank(a)).map((node) => node.label))].slice(0, 8);
  }

  const press = (key) => () => chart.current.press(key);
  return html`
    <div class="hero titled">
      <h1>The map of flavour</h1>
      <${Ask} name="node" label="Food, wine or compound" placeholder="A food or a wine" button="Find"
        needs="Name a food, a wine or a compound first." suggest=${suggest} onAsk=${find} />
    </div>
    <div class="atlas">
      <div class="chart">
        <canvas ref=${canvas} tabindex="0" role="application"
          aria-label="Map. Arrow keys move it, plus and minus zoom, and Enter picks the node in the middle." />
        <p class="zoom">
          <button aria-label="Zoom in" onClick=${press("in")}>+</button>
          <button aria-label="Zoom out" onClick=${press("out")}>−</button>
          <button onClick=${press("all")}>All</button>
        </p>
        <p class="legend">
          <span class="ingredient">Foods</span><span class="wine">Wines</span><span class="compound">Compounds</span>
        </p>
      </div>
      <div class="panel">
        ${!name && html`
          <p class="quiet">
            Things that taste alike lie together. Drag to move, scroll or pinch to zoom, and pick a dot.
          </p>`}
        <${Outcome} answer=${whole.problem ? whole : answer} status=${KINDS[found?.kind]} onName=${find}>
          <${Node} found=${found} />
        <//>
      </div>
    </div>`;
}

function groupsOf(found) {
  const groups = Object.entries(HEADINGS).map(([kind, heading]) => {
    return { heading, kind, names: found.nearest[kind].map((near) => near.name) };
  });
  groups.push({ heading: found.kind === "compound" ? "Found in" : "Goes with", kind: "ingredient", names: found.goes_with });
  return groups.filter(({ names }) => names.length).map((group) => ({ ...group, names: group.names.slice(0, SHOWN) }));
}

function Node({ found }) {
  const label = spoken(found.name);
  const group = ({ heading, kind, names }) => html`
    <h3 class="rule">${heading}</h3>
    <p class="chips">${names.map((node) => html`<${Link} class="chip" values=${{ node, kind }}>${spoken(node)}<//>`)}</p>`;
  return html`
    <h2>${capital(label)}</h2>
    ${found.kind === "wine" && html`<${Link} class="link" view="wine" values=${{ wine: label }}>Dishes for it<//>`}
    ${found.kind === "ingredient" && html`<${Link} class="link" view="pair" values=${aboutDish(label)}>Wines for it<//>`}
    ${groupsOf(found).map(group)}`;
}
