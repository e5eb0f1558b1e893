// Between a form and the address.

import { $ } from "./dom.js";
import { recall } from "./files.js";

export const address = (view, query) => `#${view}?${new URLSearchParams(query)}`;
export const redraw = () => dispatchEvent(new HashChangeEvent("hashchange"));

export function go(view, query) {
  if (location.hash === address(view, query)) redraw();
  else location.hash = address(view, query);
}

export const valuesOf = (form) => new URLSearchParams([...new FormData(form)].filter(([, value]) => value.trim()));

export function fill(form, query) {
  for (const field of form.elements) {
    if (field.type === "checkbox") field.checked = query.getAll(field.name).includes(field.value);
    else if (field.name) field.value = query.get(field.name) ?? "";
  }
}

/** Calls `ask` on submitting, and at once when a tick or a choice changes. */
export function whenAsked(form, ask) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    ask(event.submitter?.value);
  });
  form.addEventListener("change", ({ target }) => target.matches("select, [type=checkbox], [data-filters] *") && ask());
}

export const number = (query, name) => (query.get(name) ? Number(query.get(name)) : undefined);

/** The filters and the cellar that the address asks for, as the API takes them. Shows the switches that apply. */
export async function choosing(query) {
  const kept = await recall("cellar"), own = query.has("own");
  $("[data-own]").hidden = !kept && !own;
  $("[data-own] span").textContent = `Choose from ${kept?.name ?? "my cellar"}`;
  if (kept && !query.size) $("[data-own] input").checked = true; // A new question starts from the person's own wines.
  $("[data-glass]").hidden = !own;
  if (own && !kept) throw new Error("This browser has no cellar. Add one under Cellar, or untick that box.");
  const words = (name) => (query.get(name) ?? "").split(",").map((word) => word.trim()).filter(Boolean);
  return {
    only: [...query.getAll("style"), ...words("keep")],
    leave_out: words("leave"),
    max_price: query.get("max_price") ?? undefined,
    by_the_glass: own && query.has("by_the_glass"),
    method: query.get("method"),
    cellar: own ? kept : undefined,
  };
}
