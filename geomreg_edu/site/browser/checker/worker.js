// @ts-check
// Starts Python and passes the page's requests to site/in_page.py.

const PACKAGES = "/packages";
const ready = start();

async function start() {
  const archives = ["packages.zip", "library.zip"].map(download);
  const { loadPyodide } = await import(new URL("pyodide.mjs", import.meta.url).href);
  const [pyodide, ...contents] = await Promise.all([loadPyodide(), ...archives]);
  for (const content of contents) pyodide.unpackArchive(content, "zip", { extractDir: PACKAGES });
  pyodide.runPython(`import sys; sys.path.append("${PACKAGES}")`);
  return { pyodide, inPage: pyodide.pyimport("geomreg_edu.site.in_page") };
}

/** @param {string} name */
async function download(name) {
  const response = await fetch(name, { cache: "no-cache" }); // as new as the page
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.arrayBuffer();
}

/** @param {string} name  @param {object} request */
async function answer(name, request) {
  const { pyodide, inPage } = await ready;
  const ask = () => JSON.parse(inPage.answer(name, JSON.stringify(request)));
  const { result, needs } = ask();
  if (!needs) return result;
  // sympy is large and seldom needed, so it is fetched only once something imports it.
  pyodide.unpackArchive(await download(`${needs}.zip`), "zip", { extractDir: PACKAGES });
  pyodide.pyimport("importlib").invalidate_caches();
  return ask().result;
}

/** @param {Promise<unknown>} work */
function reply(work) {
  work.then(
    (result) => postMessage({ result }),
    (error) => postMessage({ error: String(error).trim().split("\n").pop() }),
  );
}

reply(ready.then(() => null));
addEventListener("message", ({ data }) => reply(answer(data.name, data.request)));
