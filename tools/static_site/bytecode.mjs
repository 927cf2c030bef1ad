// Compiles the sources that a folder's wanted.json lists, with the Pyodide in that folder.

import { pathToFileURL } from "node:url";

const [folder, optimize] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/sources", folder);
pyodide.runPython(`
import json, os, py_compile

os.chdir("/sources")
unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
for name, key in json.load(open("wanted.json")).items():
    py_compile.compile(key, f"{key}.pyc", name, True, ${optimize}, unchecked)
`);
