// A person's menu, when it is a file or some photos.

import { post } from "./api.js";
import { asUpload, takeIn, textUpload } from "./files.js";
import { keep } from "./kept.js";
import { formOf, planOf } from "./parts/plans.js";
import { askWhenShown, edits, queryOf } from "./state.js";

const COLUMNS = ["section", "dish", "description"];

/** With `begun`, the files are further pages of that menu. Once they are read, the form is asked as it stands. */
export function addMenu(files, begun) {
  async function read(record, signal, onProgress) {
    const { courses } = await post("menu", { dishes: asUpload(record), top: 1 }, signal, onProgress);
    const dishes = courses.map(({ section, dish, description, reading }) => ({ section, dish, description, reading }));
    const reading = courses.some((course) => course.page) ? dishes : null;
    await keep(() => ({ menu: { ...record, name: begun?.name ?? record.name, reading } }));
    const plan = planOf(queryOf("menu"));
    askWhenShown({ plan: plan.name, ...edits(formOf(plan, true), "menu"), file: "on" }, "menu");
  }
  return takeIn("menu", files, read, begun?.files);
}

export const forgetMenu = () => keep(() => ({ menu: null }));

/** The menu as the `dishes` of a question. Photos and PDFs are slow to read, so a table goes in their place. */
export function dishesOf(menu) {
  if (!menu.reading) return asUpload(menu);
  const rows = [COLUMNS, ...menu.reading.map((course) => COLUMNS.map((column) => course[column]))];
  const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
  return textUpload(menu.name, rows.map((row) => row.map(quoted).join(",")).join("\n"));
}

/** The names of the dishes whose reading is doubtful. */
export function misreadIn(menu) {
  return (menu?.reading ?? []).filter((course) => course.reading === "doubtful").map((course) => course.dish);
}
