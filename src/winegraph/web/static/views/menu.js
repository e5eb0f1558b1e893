// Wines for a dinner or a whole menu, on a card to print.

import { post } from "../api.js";
import { glass, placing, reason, verdict } from "../cards.js";
import { $, capital, h } from "../dom.js";
import { recall, remember, upload, whenGiven } from "../files.js";
import { choosing, fill, go, number, valuesOf, whenAsked } from "../forms.js";

export function menu() {
  const form = $("form"), fields = form.elements;
  let given;
  whenAsked(form, () => {
    if (fields.dishes.value.trim()) fields.file.value = "";
    go("menu", valuesOf(form));
  });
  whenGiven($(".drop"), (file) => {
    [given, fields.file.value, fields.dishes.value] = [file, file.name, ""];
    go("menu", valuesOf(form));
  });

  async function dishes(query) {
    if (!query.has("file")) return query.get("dishes").split("\n").filter((line) => line.trim());
    if (given) await remember("menu", await upload(given));
    const kept = await recall("menu");
    if (kept?.name !== query.get("file")) throw new Error(`This browser does not have ${query.get("file")}. Drop it in.`);
    return kept;
  }

  return async (query, signal) => {
    fill(form, query);
    $("#menu-file").textContent = query.has("file") ? `Menu: ${query.get("file")}` : "Or drop a menu file here";
    const chosen = await choosing(query);
    if (!query.has("dishes") && !query.has("file")) return;
    const table = Object.fromEntries(["bottles", "guests"].map((name) => [name, number(query, name)]));
    const question = { ...chosen, ...table, budget: query.get("budget") ?? undefined, dishes: await dishes(query) };
    const plan = await post("menu", question, signal);
    const served = plan.courses.filter((course) => course.pairings.length), notes = plan.courses.filter((course) => course.note);
    return {
      status: [`Wines for ${served.length} of ${plan.courses.length} dishes.`, ...plan.notes].join(" "),
      content: [
        h("p.actions", h("button.primary", { onclick: () => print() }, "Print the card"), h("button", { onclick: () => save(question) }, "Save as CSV")),
        card(plan, plan.bottles.length ? plan.courses : served),
        notes.length > 0 && h("section.panel", h("h2", "Notes"), h("ul.reasons", notes.map(({ dish, note }) => h("li", h("strong", dish), `: ${note}`)))),
      ],
    };
  };
}

function card({ bottles, total }, served) {
  const line = ({ wine, bottle, verdict: word }, count = "") =>
    h("p.line", h("span.poured", glass(wine), h("span", count, bottle?.label ?? wine.ask_for, " ", verdict(word))), h("span.price", bottle?.prices));
  const wines = ({ pairings, note, bottles: opened }) => {
    if (!pairings.length) return h("p.reason", `${note} It has no wine.`);
    const [first, ...others] = bottles.length ? pairings : pairings.filter((each) => each.verdict !== "poor");
    if (!first) return h("p.reason", "No wine on offer suits it.");
    const poured = opened.map((pour) => line({ ...pour, verdict: first.verdict }, `${pour.count} × `));
    const why = [h("p.reason", first.wine.description), reason("p.reason", first.grounds[0])];
    return [poured.length ? poured : line(first, bottles.length ? "More of the " : ""), why, others.map((each) => [line(each), placing(each)])];
  };
  const course = (each, at) => [
    each.section && each.section !== served[at - 1]?.section && h("h3.rule", each.section),
    h("section", h("h3", capital(each.dish)), wines(each)),
  ];
  const order = [h("h3.rule", "In serving order"), bottles.map((each) => line(each, `${each.count} × `)), total && h("p.quiet.total", `In all: ${total}`)];
  return h("article.menu-card", h("h2", "Menu and wines"), served.map(course), bottles.length > 0 && order);
}

async function save(question) {
  try {
    const href = URL.createObjectURL(await post("menu.csv", question));
    h("a", { href, download: "menu-and-wines.csv" }).click();
    URL.revokeObjectURL(href);
  } catch (error) {
    $(".status").replaceChildren(h("span.problem", error.message));
  }
}
