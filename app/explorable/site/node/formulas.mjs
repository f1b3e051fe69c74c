// Typesets each [tex, display] as HTML and MathML, with the lesson's macros.
import { answer, pinned } from "./job.mjs";

// What KaTeX writes only for its own use or for XHTML, which is a fifth of it.
const ATOMS = /^m(ord|bin|rel|open|close|punct|op|inner|tight)$/;
const ASIDES = / xmlns="[^"]*MathML"|<\/?semantics>|<annotation .*?<\/annotation>|(?<=\dem);(?=")/gs;

function styled(_, names) {
  const kept = names.split(" ").filter((name) => !ATOMS.test(name));
  return kept.length ? ` class="${kept.join(" ")}"` : "";
}

const slim = (html) =>
  html
    .replace(ASIDES, "")
    .replace(/(?<=<span) class="([^"]*)"/g, styled)
    .replace(/<span [^>]*>/g, (opening) => opening.replace(/(?<==)"([\w.:;-]+)"/g, "$1")); // needless quotes

answer(([formulas, macros]) =>
  formulas.map(([tex, displayMode]) => {
    try {
      return slim(pinned("katex").renderToString(tex, { displayMode, macros, strict: false, trust: true }));
    } catch (error) {
      throw new Error(`${tex}\n${error.message}`);
    }
  }),
);
