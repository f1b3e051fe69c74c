// The script half of the interpreter. It is an asset apart from worker.mjs so that it can travel as Brotli.
import createModule from "pyodide/pyodide.asm.mjs";

globalThis.createPyodideModule = createModule;
