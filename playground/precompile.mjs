// Runs precompile.py in the Pyodide of a site that is being built: node precompile.mjs SITE

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const site = process.argv[2];
const { loadPyodide } = await import(pathToFileURL(join(site, "pyodide/pyodide.mjs")));
const wheels = JSON.parse(readFileSync(join(site, "wheels.json")));
const python = await loadPyodide();
const extractDir = python.pyimport("site").getsitepackages()[0];
for (const archive of [wheels.bunnyproof, wheels.lark, "answers.zip"]) {
  python.unpackArchive(new Uint8Array(readFileSync(join(site, archive))), "zip", { extractDir });
}
python.mountNodeFS("/site", site);
python.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
