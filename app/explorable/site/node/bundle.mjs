// Joins each entry's modules or stylesheets into one text, and names the packages that went into them.
import { basename, dirname } from "node:path";
import { answer, modules, pinned } from "./job.mjs";

const PICTURES_AND_FONTS = [".svg", ".png", ".jpg", ".webp", ".woff2"];

/** `@import "lesson:styles"` stands for all of the lesson's stylesheets. */
const lessonStyles = (styles) => ({
  name: "lesson",
  setup(build) {
    const contents = styles.map((path) => `@import ${JSON.stringify(path)};`).join("");
    build.onResolve({ filter: /^lesson:styles$/ }, () => ({ path: "styles", namespace: "lesson" }));
    build.onLoad({ filter: /./, namespace: "lesson" }, () => ({ contents, loader: "css", resolveDir: modules }));
  },
});

const bundle = (path, styles) =>
  pinned("esbuild").build({
    entryPoints: [path],
    format: "iife",
    banner: { js: '"use strict";' },
    define: { "import.meta.url": '"pack:/"' },
    bundle: true,
    write: false,
    metafile: true,
    minify: true,
    keepNames: basename(dirname(path)) === "python", // Pyodide reads its own classes' names
    target: ["es2022", "chrome105", "firefox115", "safari16.4"],
    nodePaths: [modules],
    external: ["node:*", "ws"],
    loader: Object.fromEntries(PICTURES_AND_FONTS.map((suffix) => [suffix, "dataurl"])),
    plugins: [lessonStyles(styles)],
    logLevel: "silent",
  });

answer(async ({ entries, styles }) => {
  const built = await Promise.all(entries.map((path) => bundle(path, styles)));
  const inputs = built.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const packages = inputs.flatMap((path) => path.match(/.*node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? []);
  const texts = entries.map((path, k) => [basename(path), built[k].outputFiles[0].text]);
  return [Object.fromEntries(texts), [...new Set(packages)].sort()];
});
