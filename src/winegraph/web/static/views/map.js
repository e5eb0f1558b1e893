// The graph as a map, and one node's neighbours. With a kind, the address names one node. Without, it holds a text.

import { useAnswer } from "../answers.js";
import { get } from "../api.js";
import { Chart } from "../chart.js";
import { capital, folded, html, useEffect, useRef, useState } from "../html.js";
import { aboutDish, Ask, Link } from "../parts/fields.js";
import { Outcome } from "../parts/outcome.js";
import { ask, textOf } from "../state.js";

const HEADINGS = { wine: "Nearest wines", ingredient: "Nearest foods", compound: "Nearest compounds" };
const KINDS = { wine: "wine", ingredient: "food", compound: "compound" };
const MOST = { neighbours: 5, matches: 8 };
const ROOMY = 500; // Pixels. On a narrower map, only the nearest wines are marked.

const spoken = (name) => name.replaceAll("_", " ");
const keyOf = (name) => folded(spoken(name));
const valuesOf = ({ name, kind }) => ({ node: spoken(name), kind });
const titleOf = ({ name, kind }) => `${spoken(name)} (${KINDS[kind]})`;
const open = (node) => ask(valuesOf(node));

async function loadNodes(signal) {
  const { names, kinds, x, y } = await get("map", {}, signal);
  return names.map((name, at) => ({ name, kind: kinds[at], x: x[at], y: y[at], label: spoken(name), key: keyOf(name) }));
}

/** Gives { found } for a node's name, and else { text } with the node that is read into it, or names like it. */
async function lookUp(text, kind, signal) {
  const node = (name, kind) => get("map/node", { name, kind, top: MOST.neighbours }, signal);
  if (kind) return { found: await node(text, kind) };
  try {
    const read = await get("similar", { name: text, top: 1 }, signal);
    return keyOf(read.name) === keyOf(text) ? { found: await node(read.name, read.kind) } : { text, read };
  } catch (problem) {
    if (problem.passing) throw problem;
    return { text, alike: problem.nearest };
  }
}

/** The nodes with the text in their name: best at its start or its end, as in hamburger and D-Limonene. */
function matching(nodes, text) {
  const key = keyOf(text);
  if (key.length < 2) return [];
  const rank = (node) => {
    const ends = node.key.endsWith(key);
    return [node.key.startsWith(key), ends, ends && !node.key.includes(" ")].filter(Boolean).length;
  };
  const matches = nodes.filter((node) => node.key.includes(key));
  return matches.sort((a, b) => rank(b) - rank(a)).slice(0, MOST.matches);
}

export function MapView({ query }) {
  const name = query.get("node");
  const kind = query.get("kind");
  const whole = useAnswer("map", loadNodes);
  const answer = useAnswer(name && ["node", name, kind], (signal) => lookUp(name, kind, signal));
  const nodes = whole.value ?? [];
  const found = answer.value?.found;

  function find(text) {
    const suggested = nodes.find((node) => titleOf(node) === text);
    if (answer.problem) answer.retry();
    if (suggested) open(suggested);
    else ask({ node: text, kind: text === name ? kind : "" });
  }

  return html`
    <div class="hero titled">
      <h1>The map of flavour</h1>
      <${Ask} name="node" label="Food, wine or compound" placeholder="Food, wine, compound" button="Find"
        needs="Name a food, a wine or a compound first." suggest=${(text) => matching(nodes, text).map(titleOf)}
        onAsk=${find} />
    </div>
    <div class="atlas">
      <${Picture} nodes=${whole.value} found=${found} />
      <div class="panel">
        ${!name && html`
          <p class="quiet">
            Things that taste alike lie together. Pick a dot or a name.
            <span class="for-mouse"> Drag to move, and scroll to zoom.</span>
            <span class="for-touch"> Move and zoom with two fingers.</span>
          </p>`}
        <${Outcome} answer=${whole.value ? answer : whole} form=${["node"]} onUpdate=${() => find(textOf("node"))}
          subject=${name && `${kind} ${name}`} onName=${find}
          waiting=${whole.value ? "Looking…" : "Drawing the map…"} status=${statusOf(answer.value)}>
          ${found ? html`<${Node} found=${found} />` : html`<${Choices} nodes=${nodes} ...${answer.value} />`}
        <//>
      </div>
    </div>`;
}

function statusOf({ found, text } = {}) {
  return found ? `A ${KINDS[found.kind]}` : `What the map has for “${text}”:`;
}

function Picture({ nodes, found }) {
  const canvas = useRef();
  const chart = useRef();
  const [aimed, setAimed] = useState();

  useEffect(() => {
    chart.current = new Chart(canvas.current, open, setAimed);
    return () => chart.current.close();
  }, []);

  useEffect(() => {
    if (!nodes) return;
    if (!found) return chart.current.show(nodes);
    const drawn = ({ name, kind }) => nodes.find((node) => node.name === name && node.kind === kind);
    const neighbours = groupsOf(found).flatMap((group) => group.nodes.map(drawn));
    const isRoomy = canvas.current.clientWidth >= ROOMY;
    chart.current.show(nodes, drawn(found), neighbours.filter((node) => isRoomy || node.kind === "wine"));
  }, [nodes, found]);

  const press = (key) => () => chart.current.press(key);
  return html`
    <div class="chart">
      <canvas ref=${canvas} tabindex="0" role="application"
        aria-label="Map. Arrow keys move it, plus and minus zoom, and Enter picks the node nearest the middle." />
      <p class="unseen" aria-live="polite">${aimed && titleOf(aimed)}</p>
      <p class="zoom">
        <button aria-label="Zoom in" onClick=${press("in")}>+</button>
        <button aria-label="Zoom out" onClick=${press("out")}>−</button>
        <button onClick=${press("all")}>All</button>
      </p>
      <p class="legend">
        <span class="ingredient">Foods</span><span class="wine">Wines</span><span class="compound">Compounds</span>
      </p>
    </div>`;
}

function groupsOf(found) {
  const groups = Object.entries(HEADINGS).map(([kind, heading]) => {
    return { heading, nodes: found.nearest[kind].map(({ name }) => ({ name, kind })) };
  });
  const linked = found.goes_with.map((name) => ({ name, kind: "ingredient" }));
  groups.push({ heading: found.kind === "compound" ? "Found in" : "Goes with", nodes: linked });
  return groups;
}

function Group({ heading, nodes, nameOf = (node) => spoken(node.name) }) {
  const chip = (node) => html`<${Link} class="chip" values=${valuesOf(node)}>${nameOf(node)}<//>`;
  return nodes.length > 0 && html`<div><h3 class="rule">${heading}</h3><p class="chips">${nodes.map(chip)}</p></div>`;
}

function Node({ found }) {
  return html`
    <div class="lead"><h2>${capital(spoken(found.name))}</h2><${Onward} ...${found} /></div>
    ${groupsOf(found).map((group) => html`<${Group} ...${group} />`)}`;
}

function Onward({ name, kind, dish }) {
  if (kind === "compound") return null;
  if (kind === "wine") return html`<${Link} class="link" view="wine" values=${{ wine: spoken(name) }}>Dishes for it<//>`;
  if (!dish) return html`<p class="quiet">WineGraph knows too little of its taste to choose a wine.</p>`;
  const link = (text) => html`<${Link} class="link" view="pair" values=${aboutDish(dish)}>${text}<//>`;
  if (dish === spoken(name)) return link("Wines for it");
  return html`<p class="quiet">The nearest food that WineGraph can pair is ${dish}.</p>${link(`Wines for ${dish}`)}`;
}

/** For a text that is no node's name. None opens until the person chooses it. */
function Choices({ nodes, text, read, alike = [] }) {
  if (!text) return null;
  const named = matching(nodes, text);
  const isRead = read && !named.some((node) => titleOf(node) === titleOf(read));
  const spelt = named.length ? [] : nodes.filter((node) => alike.some((name) => keyOf(name) === node.key));
  return html`
    <div class="lead">
      <h2 class="unseen">Choices</h2>
      ${!read && !named.length && !spelt.length && html`<p>Nothing like it. Try a plainer name.</p>`}
      <${Group} heading="With that in the name" nodes=${named} nameOf=${titleOf} />
      <${Group} heading="Did you mean" nodes=${isRead ? [read] : spelt} nameOf=${titleOf} />
    </div>`;
}
