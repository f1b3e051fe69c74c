// Keeps Python's memory, as it is after its imports, and its compiled code unpacked, so that the next visit
// can skip all of that. It is only ever a short cut: where storage is blocked or full, Python starts the long way.
import { manifest, START } from "../assets.mjs";

const STORE = `descent-image ${location.pathname.replace(/[^/]*$/, "")}`;
// The smallest module with a garbage-collected type.
const USES_GC = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 95, 1, 120, 0]);
const PARTS = ["memory", "emscripten", "interpreter", "extensions"];
let distrusted = false; // even if the store will not give the image up

/** An image points into Pyodide's table of functions, which depends on what the browser's engine can do. */
function key(part) {
  const engine = [navigator.userAgent, WebAssembly.validate(USES_GC), "Suspending" in WebAssembly];
  const files = START.map((name) => manifest[name].path);
  return `image?${encodeURIComponent([part, ...engine, ...files].join())}`;
}

/** Each part as a Blob, which the worker reads for itself while the page is busy with the article. */
export async function recall() {
  if (distrusted) return null;
  try {
    const read = async (part) => [part, await (await caches.match(key(part), { cacheName: STORE })).blob()];
    return Object.fromEntries(await Promise.all(PARTS.map(read)));
  } catch {
    return null;
  }
}

export async function forget() {
  distrusted = true;
  try {
    await caches.delete(STORE);
  } catch {}
}

export async function keep(image) {
  try {
    await caches.delete(STORE);
    const store = await caches.open(STORE);
    await Promise.all(PARTS.map((part) => store.put(key(part), new Response(image[part]))));
    distrusted = false;
  } catch {}
}
