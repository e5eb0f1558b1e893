// Where the person buys wine: as they chose, or else as the server's settings say, or else their browser's country.

import { get } from "./api.js";
import { keep, kept } from "./kept.js";
import { changed } from "./state.js";

const DEFAULT = "US"; // The engine needs no telling of this one, and a limit in pounds may then imply another.
const proposed = browsersCountry();

function browsersCountry() {
  try {
    return new Intl.Locale(navigator.language).maximize().region;
  } catch {
    return DEFAULT; // Some systems give a language that is not well formed, such as "en-US@posix".
  }
}

/** What the engine says: its `markets`, and the `usual` one of its settings. */
export const known = { markets: [], usual: null };
let asking;

/** It asks once, or again after a failure. */
export function learnMarkets() {
  asking ??= get("markets").then(
    (answer) => {
      Object.assign(known, answer);
      changed();
      return known;
    },
    (problem) => {
      asking = undefined;
      throw problem;
    },
  );
  return asking;
}

const named = (code) => known.markets.find((market) => market.code === code);

/** It is undefined until the engine has answered, and for a model that knows no markets. */
export const currentMarket = () => named(kept.market) ?? named(known.usual) ?? named(proposed) ?? named(DEFAULT);

export const chooseMarket = (code) => keep(() => ({ market: code }));

/** The question with its market. The key of its answer must have `kept.market`. */
export async function inMarket(question) {
  if (!kept.market && proposed === DEFAULT) return question;
  await learnMarkets();
  const code = currentMarket()?.code;
  return code && (code !== DEFAULT || code === kept.market) ? { ...question, market: code } : question;
}

/** A sum as it may be typed here, such as "£30". */
export function exampleLimit() {
  const currency = currentMarket()?.currency ?? "$";
  return /^[A-Z]+$/.test(currency) ? `In ${currency}` : `30 or ${currency}30`;
}

export const countryOf = (market) => market.name.replace(/^the /, "");
