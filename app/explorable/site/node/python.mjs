// Runs Pyodide under Node for the build and the tests: see site/interpreter.py.
// Each line in is [function, arguments] as JSON, and each line out is the answer.
import fs from "node:fs";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { install, LIBRARY, start } from "../../web/python/interpreter.mjs";

// Node would print the whole of Pyodide's one-line source above an uncaught error.
process.on("uncaughtException", (error) => {
  console.error(error.message ?? error);
  process.exit(1);
});

const job = JSON.parse(process.argv[2]);
const load = (name) => import(pathToFileURL(`${job.pyodide}/${name}`).href);
const read = (path) => new Uint8Array(fs.readFileSync(path));
const { loadPyodide } = await load("pyodide.mjs");
const createModule = (await load("pyodide.asm.mjs")).default;

const shared = { indexURL: job.pyodide, stdout: console.error, stdin: () => null }; // ours is for calls
const pyodide = job.bytecode
  ? await start(loadPyodide, createModule, read(job.extensions), {
      ...shared,
      stdLibURL: job.emptyZip,
      fsInit: (FS) => install(FS, read(job.bytecode)),
    })
  : await loadPyodide({ ...shared, env: { PYTHONPATH: LIBRARY, PYTHONDONTWRITEBYTECODE: "1" } });
for (const [inside, outside] of Object.entries(job.mounts)) pyodide.mountNodeFS(inside, outside);

pyodide.runPython("import sys; sys.path_importer_cache.clear()"); // it has not seen the mounts
const call = pyodide.pyimport("explorable.site.inside.calls").call;
for await (const line of createInterface({ input: process.stdin })) console.log(call(line));
