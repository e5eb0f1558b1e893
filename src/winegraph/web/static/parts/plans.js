// What can be planned for several dishes, and how each answer is shown. The engine lays out the cards.

import { useTask } from "../answers.js";
import { post } from "../api.js";
import { download } from "../files.js";
import { counted, html, useLayoutEffect, useRef } from "../html.js";
import { DishLink, Doubts, doubtsOf, Verdict, WineLink } from "./cards.js";
import { Correction } from "./correction.js";
import { Gaps } from "./gaps.js";
import { Notes, Stop, Trouble } from "./outcome.js";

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
    load: async (request, signal) => ({ card: await loadCard("card", request, signal), status: "The card is ready." }),
    Answer: (props) => html`<${Printable} ...${props} route="card" saveAs="what-to-pour.csv" />`,
  },
  {
    name: "gaps",
    title: "Gaps",
    about: "The dishes that the list serves badly, and what would mend that.",
    fields: [],
    extras: [],
    needsList: true,
    load: async (request, signal) => ({ gaps: await post("gaps", request, signal), status: "What the list lacks." }),
    Answer: ({ gaps }) => html`<${Gaps} ...${gaps} />`,
  },
];

// The only text that the page takes for markup is a card from its own engine, whose templates escape every name.
const asMarkup = { createHTML: (text) => text };
const cards = globalThis.trustedTypes?.createPolicy("card", asMarkup) ?? asMarkup;

async function loadCard(route, request, signal) {
  const page = await post(`${route}.html`, request, signal);
  const { body } = new DOMParser().parseFromString(cards.createHTML(await page.text()), "text/html");
  body.querySelector("h1").ariaLevel = "2";
  return body;
}

async function loadMenu(request, signal) {
  const menu = await post("menu", request, signal);
  const served = menu.courses.filter((course) => course.pairings.length).length;
  const status = `Wines for ${served} of ${counted(menu.courses.length, "dish", "dishes")}.`;
  return { menu, status, card: await loadCard("menu", request, signal) };
}

function Menu({ menu, misread, ...props }) {
  const remarked = menu.courses.filter((course) => course.note || misread.includes(course.dish));
  const poured = menu.courses.flatMap((course) => course.pairings).filter(({ bottle }) => bottle);
  const doubted = new Map(
    poured.filter(({ wine, bottle }) => doubtsOf(wine, bottle).length).map((each) => [each.bottle.label, each]),
  );
  const remark = ({ dish, note, pairings }) => html`
    <li>
      <div>
        <strong><${DishLink} name=${dish} /></strong> <${Verdict} word=${pairings[0]?.verdict} />
        <p>${note} ${misread.includes(dish) && "It may be misread: check the menu."}</p>
      </div>
    </li>`;
  const doubt = ({ wine, bottle }) => html`
    <li key=${bottle.label}>
      <div>
        <strong><${WineLink} wine=${wine}>${bottle.label}<//></strong>
        <${Doubts} doubts=${doubtsOf(wine, bottle)} />
      </div>
      <${Correction} label=${bottle.label} />
    </li>`;
  const count = remarked.length + doubted.size;
  return html`
    ${count > 0 && html`
      <details class="panel check" open=${count <= 3}>
        <summary>Worth a check: ${count}</summary>
        <ul class="rows">${remarked.map(remark)}${[...doubted.values()].map(doubt)}</ul>
      </details>`}
    <${Printable} ...${props} route="menu" saveAs="menu-and-wines.csv" />
    <${Notes} notes=${menu.bottles.length ? [] : menu.notes} />`;
}

function Printable({ card, request, route, saveAs, busy }) {
  const sheet = useRef();
  const task = useTask();

  useLayoutEffect(() => {
    sheet.current.replaceChildren(...card.cloneNode(true).children);
    sheet.current.querySelector("section")?.classList.add("lead");
  }, [card]);

  async function save(signal) {
    const table = await post(`${route}.csv`, await request(signal), signal);
    download(new File([table], saveAs, { type: table.type }));
  }

  return html`
    <div class="actions">
      <button type="button" class="primary" disabled=${busy} onClick=${() => print()}>Print the card</button>
      <button type="button" disabled=${busy} onClick=${() => task.run(save)}>
        ${task.busy ? "Saving…" : "Save as CSV"}
      </button>
      <${Stop} ...${task} />
    </div>
    ${task.problem && html`<${Trouble} ...${task} />`}
    <article class="menu-card" ref=${sheet} />`;
}
