// Pyodide as a command: `node python.mjs -c CODE`, or `-m MODULE`, and then its arguments.
// It sees the checkout at its own path, and takes PYTHONPATH and CI from the environment.

import { dirname } from "node:path";
import process from "node:process";
import { loadPyodide } from "pyodide";

const RUN = `
import importlib, runpy, sys
option, target, *arguments = sys.argv
sys.argv = [target, *arguments]
importlib.invalidate_caches()  # PYTHONPATH was read before its folders were mounted
status = 0
try:
    if option == "-m":
        runpy.run_module(target, run_name="__main__", alter_sys=True)
    else:
        exec(target, {"__name__": "__main__"})
except SystemExit as stop:
    status = int(stop.code or 0)
sys.stdout.flush()
status
`;

const root = dirname(import.meta.dirname);
const { PYTHONPATH = "", CI = "" } = process.env;
const pyodide = await loadPyodide({ env: { PYTHONPATH, CI } });
pyodide.FS.mkdirTree(root);
pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root }, root);
pyodide.FS.chdir(root);
pyodide.pyimport("sys").argv = pyodide.toPy(process.argv.slice(2));
try {
  process.exitCode = pyodide.runPython(RUN);
} catch (error) {
  console.error(error.name === "PythonError" ? error.message : error);
  process.exitCode = 1;
}
