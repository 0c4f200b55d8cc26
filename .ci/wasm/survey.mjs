// Loads the libraries in a folder under Pyodide, and prints the page's `options` and all the
// `modules` that were imported on the way.

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL(resolve("pyodide/pyodide.mjs")));
const pyodide = await loadPyodide();
pyodide.mountNodeFS(pyodide.runPython("import site; site.getsitepackages()[0]"), process.argv[2]);
const { messages } = pyodide.pyimport("mssolve.web.browser");
const options = JSON.parse(messages("options", new Uint8Array(), () => false).next().value).part;
const modules = pyodide.runPython(`
import importlib, pkgutil, sys
import mssolve, numpy.ma, PIL.Image, pysat.solvers, zipfile
PIL.Image.init()
for module in pkgutil.walk_packages(mssolve.__path__, "mssolve."):
    importlib.import_module(module.name)
" ".join(sys.modules)
`);
console.log(JSON.stringify({ options, modules: modules.split(" ") }));
