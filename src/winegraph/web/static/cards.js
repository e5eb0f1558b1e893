// How wines and dishes look.

import { capital, h, svg } from "./dom.js";
import { address } from "./forms.js";
import { radar } from "./radar.js";

export const verdict = (word) => word && h(`span.verdict.${word}`, capital(word));
const corrected = ({ corrections }) => Object.entries(corrections).map(([slip, right]) => `Read “${slip}” as “${right}”. `);
export const guessed = ({ guesses }) => guesses.length > 0 && h("p.doubt", guesses.join(" "));
const SIDES = { for: "For: ", against: "Against: ", note: "Note: " };
export const reason = (tag, { side, text }) => h(`${tag}.${side}`, h("span.which", SIDES[side]), text);
const reasons = (grounds) => h("ul.reasons", grounds.map((each) => reason("li", each)));
export const placing = (pairing) => pairing.placing && h("p.quiet", pairing.placing);
const aromas = (heading, names) => names.length > 0 && h("p.aromas", h("span.quiet", heading), names.map((name) => h("span.chip", name)));

const readiness = (lot) => (lot.readiness && lot.window_estimated ? `${lot.readiness} (estimated)` : lot.readiness);
const alcohol = (wine) => `${wine.alcohol_estimated ? `about ${Math.round(wine.alcohol * 2) / 2}` : wine.alcohol}% alcohol`;
const either = new Intl.ListFormat("en-GB", { type: "disjunction" });

export const stock = (lot) => [lot.quantity && `${lot.quantity} left`, lot.prices, lot.location && `in ${lot.location}`, readiness(lot)].filter(Boolean);

export function pairingCard(pairing, dish) {
  const { wine, bottle } = pairing;
  const others = pairing.lots.slice(1).map((lot) => h("p.quiet", `Also ${stock(lot).join(" · ") || `in row ${lot.row}`}`));
  const words = h("div", title(wine, bottle, pairing.verdict), others, reasons(pairing.grounds), placing(pairing), aromas("In common", pairing.aromas));
  return h("article.card", words, radar(wine, dish));
}

export function wineCard(wine) {
  const known = `The match is ${wine.match}, with ${wine.reviews.toLocaleString("en")} reviews of such a wine.`;
  return h("article.card.tall", h("div", title(wine), h("p.quiet", known), aromas("Aromas", wine.aromas)), radar(wine));
}

export function dishCard(suggestion, wine) {
  const { dish, verdict: word, grounds } = suggestion;
  const link = h("a", { href: address("pair", { dish: dish.name }) }, capital(dish.name));
  const words = h("div", h("h3", link, " ", verdict(word)), h("p.quiet", capital(dish.ingredients.slice(0, 7).join(", "))), reasons(grounds), placing(suggestion));
  return h("article.card", words, radar(wine, dish));
}

function title(wine, bottle, word) {
  const facts = [capital(wine.kind), alcohol(wine), ...(bottle ? stock(bottle) : [`about $${wine.price}`]), `serve at ${wine.serve} °C`];
  const link = h("a", { href: address("wine", { wine: wine.name }) }, bottle?.label ?? wine.ask_for);
  return h(
    "header.title",
    glass(wine),
    h(
      "div",
      h("h3", link, " ", verdict(word)),
      h("p.place", wine.name),
      h("p.quiet", corrected(wine), facts.join(" · "), wine.confidence < 0.6 && ` · match: ${wine.match}`),
      h("p.quiet", wine.description),
      guessed(wine),
      !bottle && wine.producers.length > 0 && h("p.quiet", `For example from ${either.format(wine.producers)}`),
      age(wine, bottle),
    ),
  );
}

// The estimated window, unless the file has one of its own, and whether to decant.
function age(wine, bottle) {
  const estimated = wine.window && (!bottle || bottle.window_estimated);
  const now = wine.readiness && !bottle ? `: ${wine.readiness}` : "";
  const years = estimated ? `Estimated to be at its best from ${wine.window[0]} to ${wine.window[1]}${now}. ` : "";
  return Boolean(years || wine.decant) && h("p.quiet", years, wine.decant);
}

export function glass({ colour, sparkling }) {
  const [bowl, wine] = sparkling
    ? ["M11 2h10c1 14 0 26-5 28C11 28 10 16 11 2z", "M10.700 9h10.600c.2 11-1.300 19.400-5.300 21-4-1.600-5.500-10-5.300-21z"]
    : ["M7 4h18c5 14 2 24-9 26C5 28 2 18 7 4z", "M4.400 16h23.200c.3 8-3.600 12.600-11.600 14-8-1.400-11.900-6-11.600-14z"];
  const parts = [svg("path.poured", { d: wine }), svg("path", { d: `${bowl}M16 30v16m-7 0h14` })];
  return svg("svg.glass", { viewBox: "0 0 32 48", "aria-hidden": "true", "data-colour": colour }, parts);
}
