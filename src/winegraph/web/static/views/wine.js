// From a wine to its dishes.

import { get } from "../api.js";
import { dishCard, wineCard } from "../cards.js";
import { complete, known } from "../completion.js";
import { $, h } from "../dom.js";
import { fill, go, valuesOf, whenAsked } from "../forms.js";

export function wine() {
  const form = $("form");
  complete($("#label"), known("wine"));
  whenAsked(form, () => go("wine", valuesOf(form)));

  return async (query, signal) => {
    fill(form, query);
    form.classList.toggle("compact", query.has("wine"));
    if (!query.has("wine")) return;
    const { wine, dishes } = await get("dishes", { wine: query.get("wine"), vegetarian: query.has("vegetarian") }, signal);
    const cards = h("div", h("h2.unseen", "Dishes"), dishes.map((each) => dishCard(each, wine)));
    return {
      title: wine.ask_for,
      status: `${dishes.length} dishes, best first.`,
      content: [h("div.columns", h("div.side", h("h2.unseen", "The wine"), wineCard(wine)), cards)],
    };
  };
}
