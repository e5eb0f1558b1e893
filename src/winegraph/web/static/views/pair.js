// From a dish to its wines.

import { post } from "../api.js";
import { pairingCard } from "../cards.js";
import { complete, known } from "../completion.js";
import { $, capital, h } from "../dom.js";
import { address, choosing, fill, go, number, valuesOf, whenAsked } from "../forms.js";
import { TASTES } from "../radar.js";

const STEP = 5, MOST = 100;

export function pair() {
  const form = $("form");
  let asked = new URLSearchParams(), read;
  complete($("#dish"), known("dish"));
  complete($("#why"), known("wine"));

  whenAsked(form, (button) => {
    const query = valuesOf(form);
    if (!subject(query)) return;
    const recipe = button === "recipe" || !query.has("dish");
    query.delete(recipe ? "dish" : "recipe");
    if (subject(query) === subject(asked)) {
      for (const [name, value] of asked) if (name === "taste" || name === "without") query.append(name, value);
    }
    go("pair", query);
  });

  /** Go to the same question with other values for some names. */
  function change(values) {
    const kept = [...asked].filter(([name]) => !(name in values));
    go("pair", [...kept, ...Object.entries(values).flatMap(([name, all]) => all.map((value) => [name, value]))]);
  }

  const sliders = Object.entries(TASTES).map(([name, label]) => {
    const others = () => asked.getAll("taste").filter((each) => !each.startsWith(name));
    const onchange = ({ target }) => change({ taste: [...others(), `${name}=${target.value}`] });
    const slider = h("input", { type: "range", min: 0, max: 1, step: 0.05, "data-taste": name, onchange });
    $("#tastes").append(h("label.slider", label, slider));
    return slider;
  });

  function correct(values) {
    $("#reading-title").focus({ preventScroll: true }); // The button that had the focus is about to go.
    change(values);
  }
  $("#reset").addEventListener("click", () => correct({ taste: [], without: [] }));

  function showReading(dish) {
    const without = asked.getAll("without");
    const chip = (name, gone) => {
      const onclick = () => correct({ without: gone ? without.filter((each) => each !== name) : [...without, name] });
      const label = `${gone ? "Put back" : "Remove"} ${name}`;
      return h("li", h(gone ? "button.chip.gone" : "button.chip", { type: "button", "aria-label": label, onclick }, name));
    };
    const kept = dish.ingredients.filter((name) => !without.includes(name)).slice(0, 14);
    const manner = capital([dish.cuisine, ...dish.methods].filter(Boolean).join(", "));
    $("#reading").hidden = false;
    $("#reading-title").textContent = capital(dish.name);
    $("#remarks").replaceChildren(manner && `${manner}. `, h("span.doubt", dish.doubts.join(" ")));
    $("#ingredients").replaceChildren(...kept.map((name) => chip(name, false)), ...without.map((name) => chip(name, true)));
    $("#reset").hidden = !without.length && !asked.has("taste");
    for (const slider of sliders) slider.value = dish.taste[slider.dataset.taste];
  }

  async function judge({ dish, recipe, taste, without, method }, wine, signal) {
    const card = await post("pair", { dish, recipe, taste, without, method, explain: wine }, signal).then(
      ({ pairings, dish }) => pairingCard(pairings[0], dish),
      (error) => h("p.problem", error.message),
    );
    if (!signal.aborted) $("#judged").replaceChildren(card);
  }

  return async (query, signal) => {
    // A correction that fails must still be there to undo.
    if (subject(query) !== subject(asked)) read = undefined;
    asked = query;
    fill(form, query);
    $("#pasting").open = query.has("recipe");
    $("[data-asked]").hidden = !subject(query);
    $(".hero").classList.toggle("compact", Boolean(subject(query)));
    $("#reading").hidden = $(".why").hidden = !read;
    $("#judged").replaceChildren();
    if (read) showReading({ ...read, taste: Object.fromEntries(sliders.map((each) => [each.dataset.taste, each.value])) });
    if (!subject(query)) return void (await choosing(new URLSearchParams()));

    const top = number(query, "top") ?? STEP;
    const question = {
      ...(await choosing(query)),
      ...(query.has("dish") ? { dish: query.get("dish") } : { recipe: query.get("recipe") }),
      taste: query.getAll("taste"),
      without: query.getAll("without"),
      top,
    };
    const { dish, pairings, notes, buy } = await post("pair", question, signal);
    showReading((read = dish));
    $(".why").hidden = false;
    if (query.has("explain")) await judge(question, query.get("explain"), signal);
    const more = h("button", { type: "button", onclick: () => change({ top: [top + STEP] }) }, "More wines");
    return {
      title: capital(dish.name),
      status: [`${pairings.length} ${pairings.length > 1 ? "wines" : "wine"}, best first.`, ...notes.slice(0, buy ? -1 : undefined)].join(" "),
      content: [
        h("h2.unseen", "Wines"),
        buy && h("p.notice", notes.at(-1).slice(0, -`${buy.ask_for}.`.length), h("a", { href: address("wine", { wine: buy.name }) }, buy.ask_for), "."),
        ...pairings.map((each) => pairingCard(each, dish)),
        pairings.length === top && top + STEP <= MOST && more,
      ],
    };
  };
}

const subject = (query) => query.get("dish") ?? query.get("recipe");
