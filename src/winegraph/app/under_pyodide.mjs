// Runs Python code as the app's Python: node under_pyodide.mjs PYODIDE CODE FOLDER...
// The code finds the folders at /0, /1 and so on.

import { pathToFileURL } from "node:url";

const [home, code, ...folders] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${home}/pyodide.mjs`));
const pyodide = await loadPyodide();
folders.forEach((folder, at) => pyodide.mountNodeFS(`/${at}`, folder));
try {
  pyodide.runPython(code);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
