// Putting a suggested spelling in the place of the words that it is for.

import { folded } from "./html.js";

const QUOTED = /(?:^|\s)(["'])(.+?)(?:\.\.\.)?\1(?=[\s.,:;]|$)/; // The engine cuts a long text short.

/** Of the fields with these names, the one whose text a refusal quotes. */
export function fieldQuoted(message, names, query) {
  const quoted = message.match(QUOTED)?.[2];
  const textOf = (name) => query.get(name)?.trim() ?? "";
  return quoted && (names.find((name) => textOf(name) === quoted) ?? names.find((name) => textOf(name).includes(quoted)));
}

/** The text, with the name in place of the run of words that is most like it. */
export function respelt(text, name) {
  const words = [...text.matchAll(/[\p{L}\p{M}'’-]+/gu)];
  const runs = words.flatMap((first, at) =>
    words.slice(at, at + name.split(" ").length).map((last) => [first.index, last.index + last[0].length]),
  );
  const score = (run) => likeness(text.slice(...run), name);
  const [start, end] = runs.toSorted((one, other) => score(other) - score(one))[0] ?? [0, text.length];
  return text.slice(0, start) + name + text.slice(end);
}

/** The share of their pairs of letters that two texts have in common. */
function likeness(...texts) {
  const pairsOf = (text) => new Set([...text].map((letter, at) => text.slice(at, at + 2)));
  const [ours, theirs] = texts.map((text) => pairsOf(` ${folded(text)}`));
  return [...ours].filter((pair) => theirs.has(pair)).length / (ours.size + theirs.size);
}
