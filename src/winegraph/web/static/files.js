// A person's files: taking them in, and remembering them in this browser.

const MAX_BYTES = 50_000_000;

/** Calls `take` with a file that is chosen in, or dropped on, the label `zone`. */
export function whenGiven(zone, take) {
  const input = zone.querySelector("input");
  input.addEventListener("change", () => {
    if (input.files.length) take(input.files[0]);
    input.value = "";
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    zone.addEventListener(type, (event) => {
      event.preventDefault();
      zone.classList.toggle("over", type === "dragover");
      if (type === "drop" && event.dataTransfer.files.length) take(event.dataTransfer.files[0]);
    });
  }
}

/** A file as the API takes it. */
export async function upload(file) {
  if (file.size > MAX_BYTES) throw new Error(`${file.name} is over 50 MB. The command line reads larger files.`);
  const reader = new FileReader();
  reader.readAsDataURL(file.slice());
  await finished(reader, "load");
  return { name: file.name, data: reader.result.split(",")[1] ?? "" };
}

export const recall = (key) => stored("readonly", (files) => files.get(key)).catch(() => undefined);
export const remember = (key, file) => stored("readwrite", (files) => (file ? files.put(file, key) : files.delete(key)));

async function stored(mode, act) {
  const opening = indexedDB.open("winegraph");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  await finished(opening, "success");
  const request = act(opening.result.transaction("files", mode).objectStore("files"));
  opening.result.close();
  await finished(request.transaction, "complete");
  return request.result;
}

function finished(task, success) {
  return new Promise((resolve, reject) => {
    task.addEventListener(success, resolve);
    task.onerror = task.onabort = () => reject(new Error("This browser could not read or keep the file."));
  });
}
