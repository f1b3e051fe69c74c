// Joins each entry's modules or stylesheets into one text.
import { answer, modules, pinned } from "./job.mjs";

const bundle = async ({ path, format }) =>
  (
    await pinned("esbuild").build({
      entryPoints: [path],
      format,
      bundle: true,
      write: false,
      minify: true,
      keepNames: format === "esm", // Pyodide reads its own classes' names
      target: ["es2022", "chrome105", "firefox115", "safari16.4"],
      nodePaths: [modules],
      external: ["node:*", "ws"],
      logLevel: "silent",
    })
  ).outputFiles[0].text;

answer((entries) => Promise.all(entries.map(bundle)));
