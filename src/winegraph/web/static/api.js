// Asking the server or, in the app, the engine. Whatever goes wrong becomes a Problem with a message for the person.

import { askEngine } from "./pocket/engine.js";
import { isApp } from "./pocket/site.js";
import { Problem, stopped } from "./problem.js";

export { Problem };

const SECONDS = { quick: 20, withFiles: 150 }; // The server itself gives up on a file after 120.

export function get(path, query = {}, signal) {
  if (isApp) return askEngine("GET", path, JSON.stringify(query), signal).then(answerOf);
  return send("GET", `${path}?${new URLSearchParams(query)}`, null, { signal, seconds: SECONDS.quick });
}

/** `onProgress` is told the share of the question that has been `sent` or, in the app, of a photo that has been `read`. */
export function post(path, question, signal, onProgress) {
  if (isApp) {
    onProgress?.({ sent: 1 });
    return askEngine("POST", path, JSON.stringify(question), signal, onProgress).then(answerOf);
  }
  const isQuick = path === "pair" && !question.cellar && !question.recipe;
  const seconds = isQuick ? SECONDS.quick : SECONDS.withFiles;
  return send("POST", path, JSON.stringify(question), { signal, seconds, onProgress });
}

/** It uses XMLHttpRequest since that, unlike fetch, tells how much of a file has been sent. */
function send(method, path, body, { signal, seconds, onProgress }) {
  const request = new XMLHttpRequest();
  request.open(method, `api/${path}`);
  request.responseType = "blob";
  if (body) request.setRequestHeader("content-type", "application/json");
  if (onProgress) request.upload.onprogress = ({ loaded, total }) => onProgress({ sent: loaded / total });
  signal?.addEventListener("abort", () => request.abort());
  return new Promise((resolve, reject) => {
    const fail = (message) => reject(new Problem(message, { passing: true }));
    const limit = setTimeout(() => {
      fail(`WineGraph did not answer within ${seconds} seconds.`);
      request.abort();
    }, seconds * 1000);
    request.onloadend = () => clearTimeout(limit);
    request.onload = () => resolve(answerOf(request));
    request.onerror = () => fail("WineGraph is not answering. Check your connection, and that its server is running.");
    request.onabort = () => reject(stopped());
    request.send(body);
  });
}

async function answerOf({ status, response }) {
  const isJson = response.type === "application/json";
  if (status === 200) return isJson ? JSON.parse(await response.text()) : response;
  if (status === 413) throw new Problem("That is more than the page takes. The command line reads larger files.");
  const refusal = isJson ? JSON.parse(await response.text()) : {};
  const message = refusal.message ?? `WineGraph could not answer (${status}).`;
  const { nearest, recipes, dishes } = refusal;
  throw new Problem(message, { nearest, recipes, dishes, passing: status === 429 || status >= 500 });
}
