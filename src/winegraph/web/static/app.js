// The page: a Preact component for each view, all drawn again whenever state.js says that something changed.
//
// A view is a function of { query }, the URLSearchParams of the address #view?query. It has one h1, and it uses:
//   html, and the hooks      html.js            html`<p class="quiet">${text}</p>`
//   ask({ name: value })     state.js           puts values in the address, and keeps the others
//   useAnswer(key, load)     answers.js         { value, problem, busy, stop, retry } for a request made with api.js
//   <Ask>, <Link>            parts/fields.js    a field with suggestions whose text is never lost; a link that asks
//   <Outcome>                parts/outcome.js   the answer with its filters, marked once the form differs; or the problem
//   remove(what, act)        removing.js        removes something that is kept, with Undo
// What draws itself, as the map's canvas does, is made once in an effect, from a ref. The map's style is in map.css.

import { dismissRefusals } from "./files.js";
import { focusOn, holdFocusIn } from "./focus.js";
import { html, render, shortened, useLayoutEffect, useRef, useState } from "./html.js";
import { receipt, recordWaiting, setReceipt } from "./journal.js";
import { kept, recall } from "./kept.js";
import { Credits } from "./parts/credits.js";
import { Receipt } from "./parts/drinking.js";
import { Icon } from "./parts/icons.js";
import { Intake } from "./parts/intake.js";
import { MarketChooser } from "./parts/market.js";
import { Notices, Readiness } from "./parts/readiness.js";
import { Removed } from "./parts/removed.js";
import { checkPersistence } from "./persistence.js";
import { isApp } from "./pocket/site.js";
import { address, arrived, here, onChange, travelled } from "./state.js";
import { CellarView } from "./views/cellar.js";
import { KeptView } from "./views/kept.js";
import { MapView } from "./views/map.js";
import { MenuView } from "./views/menu.js";
import { PairView } from "./views/pair.js";
import { TonightView } from "./views/tonight.js";
import { WineView } from "./views/wine.js";

const SECTIONS = [
  { name: "pair", title: "Dish", View: PairView, subject: "dish" },
  { name: "wine", title: "Wine", View: WineView, subject: "wine" },
  { name: "cellar", title: "Cellar", View: CellarView },
  { name: "tonight", title: "Tonight", View: TonightView },
  { name: "menu", title: "Menu", View: MenuView },
  { name: "map", title: "Map", View: MapView, subject: "node" },
];
const KEPT = { name: "kept", title: "Kept here", View: KeptView };
const ICON = new URL("icon.svg", import.meta.url);

function App() {
  const { view, query } = here();
  const shown = [...SECTIONS, KEPT].find(({ name }) => name === view) ?? SECTIONS[0];
  const isFirst = useRef(true);
  const [, redraw] = useState();
  onChange(() => redraw({}));
  document.title = [shortened(query.get(shown.subject) ?? ""), shown.title, "WineGraph"].filter(Boolean).join(" · ");

  useLayoutEffect(() => {
    if (!isFirst.current) {
      dismissRefusals();
      const dialog = document.querySelector("dialog[open]");
      if (dialog) dialog.close(); // The receipt stays, as the way back to a note that was begun.
      else if (receipt?.message) setReceipt(null);
      scrollTo(0, 0);
      focusOn(document.querySelector("h1"));
    }
    isFirst.current = false;
  }, [shown]);

  const link = (each) => html`
    <a href=${address(each.name)} aria-current=${each === shown ? "page" : null}>
      <${Icon} name=${each.name} />${each.title}
    </a>`;
  return html`
    <header class="masthead">
      <a class="brand" href="#pair"><img src=${ICON} alt="" width="28" height="28" />WineGraph</a>
      <nav aria-label="Sections">${SECTIONS.map(link)}</nav>
      <${MarketChooser} />
      ${link(KEPT)}
    </header>
    ${isApp && html`<${Readiness} />`}
    <main>
      <${Intake}>${isApp && html`<${Notices} />`}<${Removed} /><${Receipt} /><//>
      ${kept.failed && html`<p class="doubt">This browser cannot keep that, so it lasts only until a reload.</p>`}
      <${shown.View} query=${query} />
    </main>
    <${Credits} />`;
}

const root = document.querySelector("#page");
await recall();
holdFocusIn(root);
render(html`<${App} />`, root);
addEventListener("hashchange", travelled);
addEventListener("pageshow", ({ persisted }) => persisted && recall());
arrived();
checkPersistence();
recordWaiting();
