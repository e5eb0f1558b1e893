// The paper's Figure 3: a dish's tastes and a wine's, one over the other.

import { html } from "../html.js";

export const TASTES = {
  weight: "Weight",
  sweet: "Sweet",
  acid: "Acid",
  salt: "Salt",
  piquant: "Heat",
  fat: "Fat",
  bitter: "Bitter",
};
const NAMES = Object.keys(TASTES);
const RADIUS = 54;

function point(at, level) {
  const angle = (2 * Math.PI * at) / NAMES.length;
  return [RADIUS * level * Math.sin(angle), -RADIUS * level * Math.cos(angle)];
}

function shape(kind, level) {
  return html`<polygon class=${kind} points=${NAMES.map((name, at) => point(at, level(name))).join(" ")} />`;
}

function axis(name, at) {
  const [x2, y2] = point(at, 1);
  const [x, y] = point(at, 1.13);
  const side = x > 0 ? "start" : "end";
  return html`
    <line class="web" x2=${x2} y2=${y2} />
    <text x=${x} y=${y + (y > 40 ? 8 : 2)} text-anchor=${at ? side : "middle"}>${TASTES[name]}</text>`;
}

function spoken(who, { taste }) {
  return `${who}: ${NAMES.map((name) => `${TASTES[name]} ${Math.round(10 * taste[name])}`).join(", ")}.`;
}

export function Radar({ wine, dish }) {
  const label = `Tastes out of ten. ${spoken("Wine", wine)} ${dish ? spoken("Dish", dish) : ""}`;
  return html`
    <figure class="radar" data-colour=${wine.colour}>
      <svg viewBox="-90 -72 180 142" role="img" aria-label=${label}>
        ${[0.5, 1].map((ring) => shape("web", () => ring))}
        ${NAMES.map(axis)}
        ${dish && shape("dish", (name) => dish.taste[name])}
        ${shape("wine", (name) => wine.taste[name])}
      </svg>
      ${dish && html`
        <figcaption class="legend" aria-hidden="true">
          <span class="dish">Dish</span><span class="wine">Wine</span>
        </figcaption>`}
    </figure>`;
}
