// Fetching the app's files. Each is cut into pieces that the service worker keeps, so a download goes on where it ended.

const AT_ONCE = 4;
const PIECE_SECONDS = 90;

/** The address of a file of this version of the app. */
export const addressOf = (path) => new URL(`../../${path}`, import.meta.url).href;

let table;

/** For each path, its `group` and its `pieces`, each a [name, bytes]. */
export async function files() {
  table ??= await (await fetch(addressOf("files.json"))).json();
  return table;
}

export async function pathsIn(...groups) {
  return Object.entries(await files()).flatMap(([path, { group }]) => (groups.includes(group) ? [path] : []));
}

/** The `missing` pieces of some files, and how many of their `total` bytes are `done`. */
export async function stockOf(paths) {
  const all = await files();
  const pieces = paths.flatMap((path) => all[path].pieces).map(([name, bytes]) => [addressOf(`../pieces/${name}`), bytes]);
  const kept = await Promise.all(pieces.map(([address]) => caches.match(address)));
  const missing = pieces.filter((_, at) => !kept[at]);
  const total = sizeOf(pieces);
  return { missing, done: total - sizeOf(missing), total };
}

/** `onProgress` is told { done, total } while anything is missing. It rejects if the network fails. */
export async function download(paths, onProgress) {
  let { missing, done, total } = await stockOf(paths);
  async function fetchInTurn() {
    while (missing.length) {
      onProgress({ done, total });
      const [address, bytes] = missing.shift();
      const response = await fetch(address, { signal: AbortSignal.timeout(PIECE_SECONDS * 1000) });
      await response.blob();
      done += bytes;
    }
  }
  const outcomes = await Promise.allSettled(Array.from({ length: AT_ONCE }, fetchInTurn));
  if (outcomes.some(({ reason }) => reason)) throw new Cut();
}

export class Cut extends Error {}

const sizeOf = (pieces) => pieces.reduce((sum, [, bytes]) => sum + bytes, 0);
