// Gives the app its files, with or without a network. The build puts VERSION, POLICIES and FILES above this text.
//
// A file is gzipped and cut into pieces, each named after its hash, so that an update fetches only what has changed.
// This touches only its own cache, and never what the person keeps.

const ROOT = registration.scope;
const CACHE = `winegraph ${ROOT}`;
const addressesOf = (files) => files.flatMap(({ pieces }) => pieces.map(([name]) => `${ROOT}pieces/${name}`));
const PIECES = new Set(addressesOf(Object.values(FILES)));
const PHOTO_MARK = `${ROOT}reads-photos`;

// The first version starts at once, and fetches as it goes. A later one waits until it has all that it needs.
addEventListener("install", (event) => registration.active && event.waitUntil(fetchUpdate()));
addEventListener("activate", (event) => event.waitUntil(clients.claim().then(dropOldPieces)));
addEventListener("message", () => skipWaiting());

addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const isPage = address === ROOT || address === `${ROOT}index.html`;
  const path = isPage ? "index.html" : address.replace(`${ROOT}${VERSION}/`, "");
  if (PIECES.has(address)) event.respondWith(piece(address));
  else if (path === "files.json") event.respondWith(Response.json(FILES));
  else if (Object.hasOwn(FILES, path)) event.respondWith(file(FILES[path]));
});

async function file(described) {
  const parts = await Promise.all(addressesOf([described]).map(async (address) => (await piece(address)).blob()));
  const headers = {
    "content-type": described.type,
    "content-security-policy": described.type.startsWith("text/html") ? POLICIES.page : POLICIES.worker,
    "x-content-type-options": "nosniff",
  };
  return new Response(new Blob(parts).stream().pipeThrough(new DecompressionStream("gzip")), { headers });
}

/** Only a piece that fits its name is kept: a hotel's sign-in page is not one, and nor is half of one. */
async function piece(address) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(address);
  if (kept) return kept;
  const bytes = await (await fetch(address, { cache: "no-store" })).arrayBuffer();
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const digits = Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (!digits.startsWith(address.split("/").at(-1).split(".")[0])) throw new Error(`${address} is damaged`);
  await cache.put(address, new Response(bytes)).catch(() => {}); // A full phone still gets its answer.
  if (photoPieces().includes(address)) await cache.put(PHOTO_MARK, new Response()).catch(() => {});
  return new Response(bytes);
}

const photoPieces = () => addressesOf(Object.values(FILES).filter(({ group }) => group === "photos"));

/** If any piece fails, this version is not installed. Those that came are kept for the next try. */
async function fetchUpdate() {
  const cache = await caches.open(CACHE);
  const readsPhotos = await cache.match(PHOTO_MARK);
  for (const address of addressesOf(Object.values(FILES).filter(({ group }) => group !== "photos" || readsPhotos))) {
    await piece(address);
    if (!(await cache.match(address))) throw new Error("There is no room for the update");
  }
}

async function dropOldPieces() {
  const cache = await caches.open(CACHE);
  for (const { url } of await cache.keys()) {
    if (!PIECES.has(url) && url !== PHOTO_MARK) await cache.delete(url);
  }
}
