// Starts a worker and supplies it with Python's files.
import { download, manifest } from "../assets.mjs";
import * as status from "../status.mjs";
import { recall } from "./image.mjs";

export const START = ["worker", "interpreter", "extensions", "start", "lesson"];

// The worker starts from this seed and waits for its code, worker.mjs. Only a data: address gives a module
// worker from file:// in every browser. It also gives the worker an origin of its own, away from the site's storage.
const SEED = `
  globalThis.early = [];
  onmessage = ({ data }) => data.name !== "worker" ? early.push(data)
    : new Response(new Response(data.bytes).body.pipeThrough(new DecompressionStream("gzip")))
        .text().then(eval).catch(reportError);
`;

export const newWorker = () => new Worker(`data:text/javascript,${encodeURIComponent(SEED)}`, { type: "module" });

/**
 * Resolves once the worker has been handed everything. The large downloads wait for `after`, and `found` is told
 * whether there is a memory image.
 */
export async function supply(worker, after, found) {
  status.expect(START.map((name) => manifest[name]));
  const hand = (name, bytes) => worker.postMessage({ name, bytes }, bytes ? [bytes.buffer] : []);
  const handing = START.map(async (name) => {
    if (name !== "worker") await after;
    hand(name, await download(name));
  });
  const image = await recall();
  found(Boolean(image));
  hand("image", image);
  await Promise.all(handing);
}
