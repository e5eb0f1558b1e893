// The address is the state: #view?question. A view only reads it, and changes it by going to another.

import { get } from "./api.js";
import { $, $$, h, template } from "./dom.js";
import { cellar } from "./views/cellar.js";
import { map } from "./views/map.js";
import { menu } from "./views/menu.js";
import { pair } from "./views/pair.js";
import { wine } from "./views/wine.js";

const VIEWS = new Map(Object.entries({ pair, wine, cellar, menu, map }));
const main = $("main");
let shown, draw, pending;

async function route() {
  const [, asked, query] = location.hash.match(/^#?([^?]*)\??(.*)/s);
  const name = VIEWS.has(asked) ? asked : "pair";
  if (name !== shown) open(name);
  pending?.abort();
  const { signal } = (pending = new AbortController());
  const status = $(".status"), results = $(".results");
  const slow = setTimeout(() => signal.aborted || status.replaceChildren("Pouring…"), 250);
  results.ariaBusy = "true";
  let answer;
  try {
    answer = (await draw(new URLSearchParams(query), signal)) ?? {};
  } catch (error) {
    answer = { status: h("span.problem", error.message) };
  }
  clearTimeout(slow);
  if (signal.aborted) return;
  results.ariaBusy = "false";
  results.replaceChildren(...(answer.content ?? []).filter(Boolean));
  status.replaceChildren(answer.status ?? "");
  for (const each of $$("[data-empty]")) each.hidden = Boolean(answer.status);
  document.title = [answer.title, $("nav [aria-current]").textContent, "WineGraph"].filter(Boolean).join(" · ");
}

function open(name) {
  main.replaceChildren(template(name));
  for (const each of $$("[data-filters]")) each.append(template("filters"));
  for (const each of $$("[data-wide-open]")) each.open = matchMedia("(min-width: 56rem)").matches;
  for (const link of $$("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  if (shown) $("h1").focus();
  draw = VIEWS.get(name)();
  shown = name;
}

addEventListener("hashchange", route);
route();
get("model").then(({ credits }) => $("#credits").append(...credits.map((credit) => h("li", credit))), () => {});
