// The paper's Figure 3: a dish's tastes and a wine's, one over the other.

import { h, svg } from "./dom.js";

export const TASTES = { weight: "Weight", sweet: "Sweet", acid: "Acid", salt: "Salt", piquant: "Heat", fat: "Fat", bitter: "Bitter" };
const NAMES = Object.keys(TASTES), RADIUS = 54;

function point(at, level) {
  const angle = (2 * Math.PI * at) / NAMES.length;
  return [RADIUS * level * Math.sin(angle), -RADIUS * level * Math.cos(angle)];
}

const shape = (kind, level) => svg(`polygon.${kind}`, { points: NAMES.map((name, at) => point(at, level(name))).join(" ") });
const spoken = (who, { taste }) => `${who}: ${NAMES.map((name) => `${TASTES[name]} ${Math.round(10 * taste[name])}`).join(", ")}.`;

export function radar(wine, dish) {
  const label = `Tastes out of ten. ${spoken("Wine", wine)} ${dish ? spoken("Dish", dish) : ""}`;
  const axes = NAMES.map((name, at) => {
    const [x2, y2] = point(at, 1), [x, y] = point(at, 1.13);
    const anchor = Math.abs(x) < 1 ? "middle" : x > 0 ? "start" : "end";
    return [svg("line.web", { x2, y2 }), svg("text", { x, y: y + (y > 40 ? 8 : 2), "text-anchor": anchor }, TASTES[name])];
  });
  return h(
    "figure.radar",
    { "data-colour": wine.colour },
    svg(
      "svg",
      { viewBox: "-90 -72 180 142", role: "img", "aria-label": label },
      [0.5, 1].map((ring) => shape("web", () => ring)),
      axes,
      dish && shape("dish", (name) => dish.taste[name]),
      shape("wine", (name) => wine.taste[name]),
    ),
    dish && h("figcaption.legend", { "aria-hidden": "true" }, h("span.dish", "Dish"), h("span.wine", "Wine")),
  );
}
