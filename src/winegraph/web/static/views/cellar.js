// How each row of a cellar or wine list was read.

import { post } from "../api.js";
import { glass, guessed, stock } from "../cards.js";
import { $, h } from "../dom.js";
import { recall, remember, upload, whenGiven } from "../files.js";
import { address, redraw, whenAsked } from "../forms.js";

const PAGE = 300;

export function cellar() {
  let given, columns;
  whenGiven($(".drop"), (file) => {
    [given, columns] = [file, undefined];
    redraw();
  });
  whenAsked($("form"), () => {
    const pairs = $("#columns").value.split(",").filter((pair) => pair.trim());
    columns = Object.fromEntries(pairs.map((pair) => `${pair}=`.split("=", 2).map((part) => part.trim())));
    redraw();
  });
  $("#forget").addEventListener("click", async () => {
    await remember("cellar", undefined);
    given = columns = undefined;
    $("h1").focus();
    redraw();
  });

  return async (_query, signal) => {
    const kept = await recall("cellar");
    $("[data-kept]").hidden = !kept && !given;
    $(".actions").hidden = !kept;
    if (!kept && !given) return;
    const file = given ? await upload(given) : kept;
    file.columns = columns ?? file.columns ?? {};
    $("#columns").value = Object.entries(file.columns).map((pair) => pair.join("=")).join(", ");
    const { summary, notes, bottles, skipped, columns: roles } = await post("cellar", file, signal);
    await remember("cellar", file); // Only now, so that a wrong file does not replace a good one.
    $(".actions").hidden = false;
    const laidOut = bottles.some((each) => each.page || each.reading !== "sure");
    const read = (each) => [
      String(each.row),
      each.label,
      h("a.poured", { href: address("wine", { wine: each.wine.name }) }, glass(each.wine), each.wine.name),
      [h(each.wine.confidence < 0.6 ? "span.doubt" : "span", each.wine.match), guessed(each.wine)],
      stock(each).join(", "),
      ...(laidOut ? [String(each.page ?? ""), h(each.reading === "doubtful" ? "span.doubt" : "span", each.reading)] : []),
    ];
    return {
      status: [summary, ...notes].join(" "),
      content: [
        table("Skipped", ["Row", "Text", "Why"], skipped, (each) => [String(each.row), each.text, each.reason]),
        table("Read", ["Row", "Label", "Read as", "Match", "Stock and price", ...(laidOut ? ["Page", "Reading"] : [])], bottles, read),
        table("Columns", ["Sheet", "Column", "Heading", "Role"], roles, (each) => [each.sheet, String(each.number), each.heading, each.role || "not used"]),
      ],
    };
  };
}

function table(title, headings, rows, cells) {
  if (!rows.length) return null;
  const body = h("tbody"), more = h("button", { onclick: extend }, "More rows");
  function extend() {
    const next = rows.slice(body.rows.length, body.rows.length + PAGE);
    body.append(...next.map((row) => h("tr", cells(row).map((cell) => h("td", cell)))));
    more.hidden = body.rows.length === rows.length;
  }
  extend();
  const head = h("thead", h("tr", headings.map((heading) => h("th", heading))));
  const summary = h("summary", `${title}: ${rows.length.toLocaleString("en")}`);
  const open = title === "Read" || rows.length <= 5 ? { open: "" } : {};
  return h("details.panel", open, summary, h("table", head, body), more);
}
