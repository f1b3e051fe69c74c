import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { nameOf, same, surplus, versionsIn, wipesOut } from "../../app/explorable/web/student/versions.mjs";
import { contentsOf, LARGEST, Unusable, written } from "../../app/explorable/web/student/work-file.mjs";

const RECORDS = {
  code: 'print("Größe 身高 😀 \\" </script>")\r\n\u2028',
  "answers/questions-1/a": { text: "−4", seed: 7, checked: true },
  "course/draft": { version: 1, items: ["lab"], data: { file: "birds.csv", base64: "eCx5" } },
  lab: {
    name: "a.xlsx",
    content: Uint8Array.from({ length: 20_000 }, (_, k) => k),
    choice: { x: "0" },
    names: ["a", "b"],
  },
};
const FILE = written("ours", RECORDS);
const open = async (text) => (await contentsOf(new Blob([text]), "ours")).records;
const refused = (opening, words) =>
  assert.rejects(opening, (error) => error instanceof Unusable && words.test(error.message));

test("a work file gives back what went in, even once an editor has saved it again", async () => {
  for (const text of [FILE, `\ufeff${FILE.replaceAll("\n", "\r\n")}`, JSON.stringify(JSON.parse(FILE))]) {
    assert.deepEqual(await open(text), RECORDS);
  }
});

test("a file's check is zlib's Adler-32, however long and high its bytes", () => {
  const records = { code: "\uffff".repeat(100_000) };
  const zipped = deflateSync(JSON.stringify(records));
  assert.equal(JSON.parse(written("ours", records)).check, zipped.readUInt32BE(zipped.length - 4));
});

test("a file that cannot be used is refused, with the cause", async () => {
  const changed = (fields) => open(JSON.stringify({ ...JSON.parse(FILE), ...fields }));
  for (const text of ["", "x,y\n1,2", "null", "[]", '{"version": 1}', new Uint8Array([80, 75, 3, 4, 255])]) {
    await refused(open(text), /not a file of saved work/);
  }
  await refused(changed({ version: 2, records: [] }), /later version/);
  await refused(changed({ lesson: "theirs" }), /another lesson/);
  for (const fields of [{ records: null }, { records: [] }, { version: "one" }])
    await refused(changed(fields), /damaged/);
  await refused(open(written("ours", { lab: { content: { base64: "*" } } })), /damaged/);
  await refused(contentsOf({ size: LARGEST + 1 }, "ours"), /too large/);
});

test("a file that is cut short, or changed anywhere in its records, is damaged", async () => {
  for (let at = FILE.indexOf('"code"'); at < FILE.length - 1; at += 97) {
    await refused(open(FILE.slice(0, at)), /damaged/);
    await refused(open(`${FILE.slice(0, at)}${FILE[at] === "Q" ? "R" : "Q"}${FILE.slice(at + 1)}`), /damaged/);
  }
});

function keptOf(acts) {
  let kept = [];
  acts.forEach(([why, size], time) => {
    kept.push(...versionsIn([nameOf({ key: "a/b", time, side: "Undo", why, size })]));
    const dropped = surplus(kept);
    kept = kept.filter((version) => !dropped.includes(version));
  });
  return kept.map(({ time }) => time);
}

test("a hundred drags spare the points as they were typed, and the latest steps", () => {
  const kept = keptOf([["a file", 9], ...Array(100).fill(["the drag", 9])]);
  assert.deepEqual(kept, [0, 1, ...Array.from({ length: 28 }, (_, k) => 73 + k)]);
});

test("large tables are bounded by size, and the latest always stays", () => {
  assert.deepEqual(keptOf(["a", "b", "c", "d"].map((name) => [name, 24e6])), [2, 3]);
  assert.deepEqual(
    keptOf([
      ["a", 5],
      ["b", 90e6],
    ]),
    [1],
  );
});

test("typing is no loss, but a paste over the text is", () => {
  const code = "def gradient(x, y, level, slope):\n    return -2 * residuals.mean(), 0\n";
  for (const after of [`${code} `, code.slice(0, -1), code.replace("level", "b"), code + code])
    assert.ok(!wipesOut(code, after));
  for (const after of ["", undefined, "x", "import numpy as np\n".repeat(9)]) assert.ok(wipesOut(code, after));
  assert.ok(wipesOut("1, 2\n2, 4", "3"));
});

test("records differ by any byte or field", () => {
  assert.ok(same(RECORDS, structuredClone(RECORDS)));
  const [byte, field] = [structuredClone(RECORDS), structuredClone(RECORDS)];
  byte.lab.content[19_999]++;
  field.lab.choice.sheet = "2";
  assert.ok(!same(RECORDS, byte) && !same(RECORDS, field) && !same(undefined, null));
});
