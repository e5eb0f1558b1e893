// Taking in a person's files. The reading goes on whichever view is shown, and only what could be read is kept.

import { Problem, stopped } from "./problem.js";
import { changed, setUnfinished, unfinished } from "./state.js";

const MAX_BYTES = 50_000_000;
const DOWNLOAD_SECONDS = 60; // A browser may ask the person first, and read the file only then.
const RAN_OUT = /out of time|more memory or time/;
const TOO_SLOW = "It ran out of time or memory before it was read. Try again, or photograph a smaller part.";
const moment = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", hour: "numeric", minute: "numeric" });

/**
 * For "list" and for "menu", the file that is being read, as { name, files, retry, progress, abort }, or that was refused,
 * as { name, files, retry, problem }.
 */
export const intakes = new Map();

for (const [kind, name] of Object.entries(unfinished())) {
  intakes.set(kind, { name, files: [], problem: new Problem("The page was left before it was read. Give it again.") });
}
setUnfinished({});

export const isReading = (kind) => intakes.has(kind) && !intakes.get(kind).problem;
export const isPicture = (file) => file.type.startsWith("image/");
export const newId = () => `${Date.now()} ${Math.random()}`;
export const dated = (what) => `${what} of ${moment.format(new Date())}`;

function setIntake(kind, intake) {
  intakes.get(kind)?.abort?.();
  if (intake) intakes.set(kind, intake);
  else intakes.delete(kind);
  const underWay = [...intakes].filter(([each]) => isReading(each));
  setUnfinished(Object.fromEntries(underWay.map(([each, { name }]) => [each, name])));
}

export const dismiss = (kind) => setIntake(kind, null);

/** The files are held, so that a photo need not be taken again. */
export function stopReading(kind) {
  const { name, files, retry } = intakes.get(kind);
  setIntake(kind, { name, files, retry, problem: stopped() });
}

/** A file that another try may get through is still offered. */
export function dismissRefusals() {
  for (const [kind, { problem }] of intakes) {
    if (problem && !problem.passing && !problem.wants) dismiss(kind);
  }
}

/**
 * `read(record, signal, onProgress)` asks about { name, files, stamp }, and keeps it if all is well.
 * `earlier` are the pages that these files follow. A photo that is taken while another is read is its next page.
 * Any other list waits its turn. It gives true if the files were kept.
 */
export async function takeIn(kind, files, read, earlier = []) {
  const current = intakes.get(kind);
  if (isReading(kind) && [...current.files, ...files].every(isPicture)) return current.extend(files);
  if (isReading(kind) && kind === "list") {
    await new Promise((resolve) => current.followers.push(resolve));
    if (intakes.get(kind)?.problem) intakes.set(`list ${current.name}`, intakes.get(kind)); // Its refusal stays.
    return takeIn(kind, files, read, earlier);
  }
  const reading = new AbortController();
  const name = nameOf(files);
  const retry = () => takeIn(kind, files, read, earlier);
  const mine = { name, files, retry, progress: { sent: 0 }, followers: [], abort: () => reading.abort() };
  mine.extend = (pages) => {
    dismiss(kind);
    return takeIn(kind, [...files, ...pages], read, earlier);
  };
  setIntake(kind, mine);
  const onProgress = (progress) => {
    mine.progress = progress;
    changed();
  };
  let refusal = null;
  try {
    const bytes = files.reduce((sum, file) => sum + file.size, bytesOf(earlier));
    if (bytes > MAX_BYTES) throw new Problem("That is over 50 MB. The command line reads larger files.");
    const uploads = await Promise.all(files.map((file) => encoded(file, isPicture(file) ? name : file.name)));
    reading.signal.throwIfAborted();
    await read({ name, files: [...earlier, ...uploads], stamp: newId() }, reading.signal, onProgress);
  } catch (problem) {
    const ranOut = files.some(isPicture) && RAN_OUT.test(problem.message);
    refusal = { name, files, retry, problem: ranOut ? new Problem(TOO_SLOW, { passing: true }) : problem };
  }
  if (intakes.get(kind) === mine) setIntake(kind, refusal);
  mine.followers.forEach((resume) => resume());
  return !refusal;
}

/** Hands a file to the person, as a download. */
export function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_SECONDS * 1000);
}

export const bytesOf = (uploads) => uploads.reduce((sum, { data }) => sum + (data.length * 3) / 4, 0);

/** The file that a `data` in Base64 holds. */
export function blobOf({ data }) {
  const text = atob(data);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = text.charCodeAt(at);
  return new Blob([bytes]);
}

/** The text, with a number after it if it is one of `taken`. */
export function unused(text, taken) {
  let free = text;
  for (let number = 2; taken.includes(free); number += 1) free = `${text} (${number})`;
  return free;
}

/** A text as a file for the API. */
export const textUpload = (name, text) => encoded(new Blob([text]), name);

/** A record's files as the API takes them. What `settings` says holds for them all. */
export function asUpload({ files: [first, ...others] }, settings = {}) {
  return others.length ? [{ ...first, ...settings }, ...others] : { ...first, ...settings };
}

/** A camera gives every picture the same name, or one that means nothing. */
function nameOf(files) {
  if (files.every(isPicture)) return dated("Photo");
  return files.length > 1 ? `${files[0].name} and ${files.length - 1} more` : files[0].name;
}

export function encoded(file, name) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name, data: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => reject(new Problem("This browser could not open it."));
    reader.readAsDataURL(file.slice());
  });
}
