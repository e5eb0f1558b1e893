// Taking in a person's files. The reading goes on whichever view is shown, and only what could be read is kept.

import { Problem } from "./api.js";
import { changed, setUnfinished, unfinished } from "./state.js";

const MAX_BYTES = 50_000_000;
const moment = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", hour: "numeric", minute: "numeric" });

/** The file that is being read, as { kind, name, sent, stop }, or was refused, as { kind, name, problem, retry }. */
export let intake = null;

if (unfinished()) {
  const problem = new Problem("The page was left before it had been read. Give it again.");
  intake = { name: unfinished(), problem };
  setUnfinished("");
}

export const isReading = (kind) => intake?.kind === kind && !intake.problem;
export const isPicture = (file) => file.type.startsWith("image/");
export const dated = (what) => `${what} of ${moment.format(new Date())}`;

export function dismiss() {
  intake?.stop?.();
  intake = null;
  setUnfinished("");
}

/**
 * `read(record, signal, onSent)` asks the server about { name, files, stamp }, and keeps it if all is well.
 * `earlier` are the pages that these files follow.
 */
export async function takeIn(kind, files, read, earlier = []) {
  intake?.stop?.();
  const reading = new AbortController();
  const name = nameOf(files);
  const mine = (intake = { kind, name, files, sent: 0, stop: () => reading.abort() });
  setUnfinished(name);
  const onSent = (share) => {
    mine.sent = share;
    changed();
  };
  let outcome = null;
  try {
    const bytes = [...files.map((file) => file.size), ...earlier.map((file) => (file.data.length * 3) / 4)];
    if (bytes.reduce((sum, each) => sum + each) > MAX_BYTES) {
      throw new Problem("That is over 50 MB. The command line reads larger files.");
    }
    const uploads = [...earlier, ...(await Promise.all(files.map(encoded)))];
    reading.signal.throwIfAborted();
    await read({ name, files: uploads, stamp: `${Date.now()} ${Math.random()}` }, reading.signal, onSent);
  } catch (problem) {
    outcome = { kind, name, files, problem, retry: () => takeIn(kind, files, read, earlier) };
  }
  if (intake !== mine) return;
  intake = outcome;
  setUnfinished("");
}

/** A record's files as the API takes them. What `settings` says holds for them all. */
export function asUpload({ files: [first, ...others] }, settings = {}) {
  return others.length ? [{ ...first, ...settings }, ...others] : { ...first, ...settings };
}

/** A camera gives every picture the same name, or one that means nothing. */
function nameOf(files) {
  if (files.every(isPicture)) return dated("Photo");
  return files.length > 1 ? `${files[0].name} and ${files.length - 1} more` : files[0].name;
}

function encoded(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => reject(new Problem("This browser could not open it."));
    reader.readAsDataURL(file.slice());
  });
}
