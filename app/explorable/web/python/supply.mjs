// Starts a worker and supplies it with Python's files.
import { download, manifest, START } from "../assets.mjs";
import * as status from "../status.mjs";
import { recall } from "./image.mjs";

// The worker starts from this seed and waits for its code, worker.mjs. Only a data: address gives a module
// worker from file:// in every browser. It also gives the worker an origin of its own, away from the site's storage.
const SEED = `
  globalThis.early = [];
  onmessage = (event) => event.data.name !== "worker" ? early.push(event)
    : new Response(new Response(event.data.bytes).body.pipeThrough(new DecompressionStream("gzip")))
        .text().then(eval).catch(reportError);
`;

/** A worker, and a port to its pulse: see watchdog.mjs. */
export function newWorker(mostBytes) {
  const worker = new Worker(`data:text/javascript,${encodeURIComponent(SEED)}`, { type: "module" });
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ pulse: port2 }, [port2]);
  if (Number.isFinite(mostBytes)) worker.postMessage({ mostBytes });
  return { worker, pulse: port1 };
}

/** Resolves once the worker has been handed everything. `found` is told whether there is a memory image. */
export async function supply(worker, after, found) {
  const bring = async (name) => {
    const bytes = await download(name);
    worker.postMessage({ name, bytes }, [bytes.buffer]);
  };
  const ours = after.then(() => Promise.all(["worker", "decoder", "lesson"].map(bring)));
  const image = await recall();
  found(Boolean(image));
  worker.postMessage({ name: "image", bytes: image });
  if (image) return ours;
  status.expect([...START, "bokeh"].map((name) => manifest[name]));
  // In turn, so that on a slow link each is unpacked and compiled while the next is on its way.
  await after;
  await Promise.all([ours, ...["emscripten", "interpreter", "extensions"].map(bring)]);
  await bring("start");
}
