// Asking the browser not to clear what is kept.

import { changed } from "./state.js";

/** `state` is "granted", "refused", "absent" if it was not granted before this visit, or "unsupported". */
export const persistence = { state: navigator.storage?.persist ? "absent" : "unsupported" };

export const checkPersistence = () => learn("persisted", "absent");
export const askForPersistence = () => learn("persist", "refused");

async function learn(method, otherwise) {
  if (persistence.state === "unsupported") return;
  persistence.state = (await navigator.storage[method]().catch(() => false)) ? "granted" : otherwise;
  changed();
}
