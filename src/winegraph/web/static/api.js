// Asking the server. Whatever goes wrong becomes an Error with a message for the person.

export async function get(path, query = {}, signal) {
  return (await send(`${path}?${new URLSearchParams(query)}`, { signal })).json();
}

export async function post(path, question, signal) {
  const headers = { "content-type": "application/json" };
  const response = await send(path, { method: "POST", headers, body: JSON.stringify(question), signal });
  return path.endsWith(".csv") ? response.blob() : response.json();
}

async function send(path, options) {
  const response = await fetch(`api/${path}`, options).catch(() => {
    throw new Error("WineGraph is not answering. Check that its server is running, then try again.");
  });
  if (response.ok) return response;
  if (response.status === 413) throw new Error("That is more than the server takes. The command line reads larger files.");
  const refusal = await response.json().catch(() => ({}));
  throw new Error(refusal.message ?? `The server could not answer (${response.status}).`);
}
