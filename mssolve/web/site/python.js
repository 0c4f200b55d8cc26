// Starts Pyodide from the packs. A pack is a line of JSON with each file's size, and then the files.

import { LAZY } from "./build.js";

const MOST_BYTES = 1e9;
const PAGE_BYTES = 65536;
const NEWLINE = 10;

function* filesIn(pack) {
  const bytes = new Uint8Array(pack);
  let at = bytes.indexOf(NEWLINE) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    yield [path, bytes.subarray(at, at + size)];
    at += size;
  }
}

function install(FS, folder, pack) {
  for (const [name, bytes] of filesIn(pack)) {
    const path = `${folder}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes, { canOwn: true });
  }
}

/** A phone ends a greedy tab without a word. Refused here, memory runs out as a Python error. */
function capMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > MOST_BYTES) throw new RangeError();
    return grow.call(this, pages);
  };
}

/** The first pack is Pyodide itself. */
export async function startPython([runtime, ...packs]) {
  const files = new Map(filesIn(runtime));
  const blob = (name, type) => new Blob([files.get(name)], { type });
  const imported = (name) => import(URL.createObjectURL(blob(name, "text/javascript")));
  // Pyodide fetches its own files. From here on, nothing in this worker reaches the network.
  self.fetch = async (address) =>
    new Response(blob(new URL(address).pathname.slice(1), "application/wasm"));
  capMemory();
  const { loadPyodide } = await imported("pyodide.mjs");
  const pyodide = await loadPyodide({
    indexURL: "/",
    createPyodideModule: (await imported("pyodide.asm.mjs")).default,
    lockFileContents: new TextDecoder().decode(files.get("pyodide-lock.json")),
  });
  files.clear();
  const [folder] = pyodide.pyimport("site").getsitepackages();
  for (const pack of packs) install(pyodide.FS, folder, pack);
  const browser = pyodide.pyimport("mssolve.web.browser");
  browser.fetch_on_import(JSON.stringify(LAZY));
  return {
    messages: browser.messages,
    install: (pack) => install(pyodide.FS, folder, pack),
    bytes: () => pyodide._module.HEAP8.length,
  };
}
