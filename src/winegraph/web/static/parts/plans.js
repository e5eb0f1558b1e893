// What can be planned for several dishes, and how each answer is shown. The engine lays out the cards.

import { post } from "../api.js";
import { counted, html, useLayoutEffect, useRef } from "../html.js";
import { chosenList } from "../lists.js";
import { DishLink, Doubts, doubtsOf, Verdict, WineLink } from "./cards.js";
import { Correction } from "./correction.js";
import { filterNames } from "./filters.js";
import { Notes, Save, useStale } from "./outcome.js";
import { Strip } from "./strip.js";

export const PLANS = [
  {
    name: "dinner",
    title: "Dinner",
    about: "The bottles to open for one table, in order.",
    fields: ["guests", "bottles", "budget", "limits"],
    extras: ["occasion"],
    load: loadMenu,
    Answer: Menu,
  },
  {
    name: "flight",
    title: "Flight",
    about: "A different glass for each course. The budget is for all the guests.",
    fields: ["guests", "budget"],
    extras: [],
    needsList: true,
    implies: { by_the_glass: true },
    load: loadMenu,
    Answer: Menu,
  },
  {
    name: "menu",
    title: "Each dish",
    about: "A few wines for every dish of a menu.",
    fields: [],
    extras: ["by_the_glass", "occasion"],
    load: loadMenu,
    Answer: Menu,
  },
  {
    name: "staff",
    title: "Staff card",
    about: "For each dish a glass, a modest bottle and a splurge, with what to say.",
    fields: ["house"],
    extras: [],
    needsList: true,
    ownWinesOnly: true,
    load: loadStaffCard,
    Answer: ({ poured, ...props }) => html`
      <${Printable} ...${props} route="card" saveAs="what-to-pour.csv" />
      <${AsPrinted} poured=${poured} />`,
  },
  {
    name: "gaps",
    title: "Gaps",
    about: "What the list lacks for these dishes. With no dishes, what to buy for a cellar.",
    fields: [],
    extras: [],
    needsList: true,
    mayLackDishes: true,
    load: loadGaps,
    Answer: Gaps,
  },
];

/** An address that names no plan is a dinner, unless it has dishes and nothing about a table. */
export function planOf(query) {
  const hasTable = ["guests", "bottles", "budget"].some((name) => query.has(name));
  const isMenu = (query.has("dishes") || query.has("file")) && !hasTable;
  const name = query.get("plan") ?? (isMenu ? "menu" : "dinner");
  return PLANS.find((plan) => plan.name === name) ?? PLANS[0];
}

export const extrasOf = (plan) => (chosenList() ? plan.extras : []);

/** The names of the fields that a plan's answer depends on. */
export const formOf = (plan, hasFile) => [hasFile ? "file" : "dishes", ...plan.fields, ...filterNames(extrasOf(plan))];

// The only text that the page takes for markup is a card from its own engine, whose templates escape every name.
const asMarkup = { createHTML: (text) => text };
const cards = globalThis.trustedTypes?.createPolicy("card", asMarkup) ?? asMarkup;

async function loadCard(route, request, signal) {
  const page = await post(`${route}.html`, request, signal);
  const { head, body } = new DOMParser().parseFromString(cards.createHTML(await page.text()), "text/html");
  body.querySelector("h1").ariaLevel = "2";
  body.append(head.querySelector("style"));
  return body;
}

/** The notes that a card does not print, such as those on reading the files. */
const unprinted = (notes, card) => notes.filter((note) => !card.textContent.includes(note));

async function loadMenu(request, signal) {
  const menu = await post("menu", request, signal);
  const served = menu.courses.filter((course) => course.pairings.length).length;
  const short = menu.courses.filter((course) => course.short.length).length;
  const status = `Wines for ${served} of ${counted(menu.courses.length, "dish", "dishes")}${short ? `, and too little for ${short}` : ""}.`;
  return { menu, status, card: await loadCard("menu", request, signal) };
}

async function loadStaffCard(request, signal) {
  const { dishes, notes } = await post("card", request, signal);
  const poured = dishes.flatMap((dish) => dish.offers).map((offer) => offer.pairing);
  return { poured, notes, card: await loadCard("card", request, signal), status: "The card is ready." };
}

export async function loadGaps(request, signal) {
  const { idle, notes } = await post("gaps", request, signal);
  const poured = idle.map((lot) => ({ wine: lot.wine, bottle: lot }));
  return { poured, notes, card: await loadCard("gaps", request, signal), status: "What the list lacks." };
}

export function Gaps({ poured, ...props }) {
  return html`<${Printable} ...${props} route="gaps" saveAs="what-to-buy.csv" /><${AsPrinted} poured=${poured} />`;
}

/** A row for each lot of some pairings, with all that the person needs to check it and to mend it. */
function rowsToCheck(pairings) {
  const lots = new Map(pairings.map((each) => [`${each.bottle.row} ${each.bottle.label} ${each.bottle.size}`, each]));
  return [...lots].map(([key, { wine, bottle }]) => html`
    <li key=${key}>
      <div>
        <strong><${WineLink} wine=${wine}>${bottle.label}<//></strong>
        <p class="quiet">${bottle.prices}</p>
        <${Doubts} doubts=${doubtsOf(wine, bottle)} />
      </div>
      <${Correction} row=${bottle}><${Strip} lot=${bottle} /><//>
    </li>`);
}

/** The wines of a card that were read from a photo or a PDF. */
function AsPrinted({ poured }) {
  const rows = rowsToCheck(poured.filter(({ bottle }) => bottle.page));
  return rows.length > 0 && html`<section class="panel"><h2>On the list</h2><ul class="rows">${rows}</ul></section>`;
}

function Menu({ menu, misread, ...props }) {
  const remarked = menu.courses.filter((course) => (course.note && !course.is_side) || misread.includes(course.dish));
  const poured = menu.courses.flatMap((course) => course.pairings).filter(({ bottle }) => bottle);
  const isDoubted = ({ wine, bottle }) => doubtsOf(wine, bottle).length > 0;
  const doubted = rowsToCheck(poured.filter(isDoubted));
  const remark = ({ dish, note, pairings }) => html`
    <li>
      <div>
        <strong><${DishLink} name=${dish} /></strong> <${Verdict} word=${pairings[0]?.verdict} />
        <p>${note} ${misread.includes(dish) && "It may be misread: check the menu."}</p>
      </div>
    </li>`;
  const count = remarked.length + doubted.length;
  return html`
    ${count > 0 && html`
      <details class="panel check" open=${count <= 3}>
        <summary>Worth a check: ${count}</summary>
        <ul class="rows">${remarked.map(remark)}${doubted}</ul>
      </details>`}
    <${Printable} ...${props} notes=${menu.notes} route="menu" saveAs="menu-and-wines.csv" />
    <${AsPrinted} poured=${poured.filter((each) => !isDoubted(each))} />`;
}

function Printable({ card, notes, request, route, saveAs }) {
  const isStale = useStale();
  const sheet = useRef();

  useLayoutEffect(() => {
    sheet.current.replaceChildren(...card.cloneNode(true).children);
    sheet.current.querySelector("section")?.classList.add("lead");
  }, [card]);

  return html`
    <div class="actions">
      <button type="button" class="primary" disabled=${isStale} onClick=${() => print()}>Print the card</button>
      <${Save} route="${route}.csv" request=${request} name=${saveAs}>Save as CSV<//>
    </div>
    <article class="menu-card" ref=${sheet} />
    <${Notes} notes=${unprinted(notes, card)} />`;
}
