// The app's own state: its service worker, what is downloaded, and updates. Under `serve` none of this runs.

import { Problem } from "../problem.js";
import { changed } from "../state.js";
import { addressOf, download, pathsIn, stockOf } from "./downloads.js";

export const isApp = "app" in document.documentElement.dataset;

/** Changed in place. `loading` is the { done, total } of a download that a question waits for, or null. */
export const site = {
  engine: "starting", // or "ready", or "failed" with a `problem`
  problem: "",
  loading: null,
  offline: { state: "absent", done: 0, total: 0 }, // or "fetching", "stalled" or "ready"
  photos: { state: "absent", done: 0, total: 0 },
  update: false,
};

const RETRY_SECONDS = 20;
const GROUPS = { offline: ["page", "start", "rest"], photos: ["photos"] };
const scripts = globalThis.trustedTypes?.createPolicy("scripts", { createScriptURL: addressOf });
let registration;

/** The address of one of the app's own scripts, as the content security policy lets it be run. */
export const script = (path) => scripts?.createScriptURL(path) ?? addressOf(path);

export function tell(news) {
  Object.assign(site, news);
  changed();
}

/** Resolves once this version's service worker gives the page its files. */
export async function install() {
  const workers = navigator.serviceWorker;
  if (registration) return;
  if (!workers) throw new Problem("This app needs an https address, and a browser window that is not a private one.");
  const known = await workers.getRegistration();
  const isOwn = known?.scope === addressOf("../");
  const found = isOwn ? known : await workers.register(script("../service-worker.js"));
  if (!isOwn || !found.active) await new Promise((resolve) => workers.addEventListener("controllerchange", resolve));
  // A forced reload gets past the service worker, and a host may have changed since this page came.
  if (!workers.controller || !(await fetch(addressOf("files.json"))).ok) return new Promise(() => location.reload());
  registration = found;
  workers.oncontrollerchange = () => location.reload();
  watchUpdates();
  await Promise.all(Object.keys(GROUPS).map((name) => survey(name, "absent")));
}

function watchUpdates() {
  const look = () => {
    tell({ update: Boolean(registration.waiting) });
    if (registration.installing) registration.installing.onstatechange = look;
  };
  registration.onupdatefound = look;
  look();
  // On a home screen the page may not be loaded again for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}

/** Takes the update. Every tab then loads itself again, so that none mixes two versions. */
export const restart = () => registration.waiting?.postMessage("take over");

/** Fetches all that the app needs but the photo reader, and goes on trying. */
export async function fetchRest() {
  if (site.offline.state === "fetching") return;
  if (!(await fetchAll("offline"))) setTimeout(fetchRest, RETRY_SECONDS * 1000);
}

export async function fetchPhotoReader() {
  if (await fetchAll("photos")) return;
  const cause = "The photo reader did not all arrive. Check your signal, and that the phone has room.";
  throw new Problem(cause, { passing: true, wants: "photos" });
}

async function fetchAll(name) {
  const onProgress = (progress) => tell({ [name]: { state: "fetching", ...progress } });
  await download(await pathsIn(...GROUPS[name]), onProgress).catch(() => {});
  return survey(name, "stalled");
}

/** Whether all of it is kept. It goes by what is in storage, since a full phone may keep less than it fetched. */
async function survey(name, otherwise) {
  const { done, total } = await stockOf(await pathsIn(...GROUPS[name]));
  tell({ [name]: { state: done === total ? "ready" : otherwise, done, total } });
  return done === total;
}
