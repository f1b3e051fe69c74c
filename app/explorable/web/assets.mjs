// The one source of bytes: the site's files, or those embedded in the single file.
import { fromBase64, unzipped } from "./bytes.mjs";
import { parsed, pause } from "./dom.mjs";
import * as status from "./status.mjs";

const STALLED_MS = 15_000;
const STALLED = new Error("the download stalled");

export const embedded = document.documentElement.dataset.source === "file";
export const manifest = Object.fromEntries(
  Object.entries(JSON.parse(document.getElementById("manifest").textContent)).map(([name, [path, size, integrity]]) => [
    name,
    { name, path, size, integrity },
  ]),
);

/** The assets that Python starts from. */
export const START = ["worker", "decoder", "emscripten", "interpreter", "extensions", "start", "lesson"];

/** Resolves once the page's last byte has come, which on a fast link is long before it has been parsed. */
export async function articleReceived() {
  const [page] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  while (document.readyState === "loading" && !page?.responseEnd) await pause(5);
}

/** The asset's gzipped bytes, checked. It never fails: it says what went wrong and waits for Retry. */
export async function download(name) {
  const asset = manifest[name];
  // After a bad copy the browser's cache is bypassed, which also replaces that copy.
  for (let attempt = 0; ; attempt++) {
    try {
      const bytes = embedded ? await fromPage(asset) : await fromSite(asset, attempt ? "reload" : "default");
      if (!(await isWhole(bytes, asset))) throw new Error("what arrived is not that file");
      return bytes;
    } catch (error) {
      if (attempt === 0 && error !== STALLED) continue;
      const why = error instanceof TypeError ? await whyRefused(asset) : error.message;
      await status.failed(`Could not load ${asset.path}: ${why}.`, name);
    }
  }
}

const scripts = new Map();

/** Run the script that is in an asset, once. */
export function loadScript(name) {
  if (!scripts.has(name)) scripts.set(name, runScript(name));
  return scripts.get(name);
}

async function runScript(name) {
  const bytes = await download(name);
  const source = await unzipped(bytes, { headers: { "Content-Type": "text/javascript" } }).blob();
  const script = document.createElement("script");
  script.src = URL.createObjectURL(source);
  const ran = await new Promise((resolve) => {
    script.onload = () => resolve(true);
    script.onerror = () => resolve(false);
    document.head.append(script);
  });
  URL.revokeObjectURL(script.src);
  if (ran) return;
  await status.failed(`The browser would not run ${manifest[name].path}.`, name);
  await runScript(name);
}

/** A browser reports all of these as it does a lost connection. */
async function whyRefused({ path }) {
  if (location.protocol === "file:") return "this page needs a web server. From a disk, open descent.html";
  const signal = AbortSignal.timeout(STALLED_MS);
  const response = await fetch(path, { redirect: "manual", cache: "no-store", signal }).catch(() => null);
  response?.body?.cancel().catch(() => {}); // it may have broken off already
  if (response?.type === "opaqueredirect") return "the host redirects it, and this page loads only from its own site";
  if (!response && origin === "null") return "the connection failed, or this frame’s sandbox lacks allow-same-origin";
  return "the connection failed";
}

async function fromPage({ path }) {
  await parsed;
  return fromBase64(document.getElementById(path)?.textContent ?? "");
}

async function fromSite({ name, path, size }, cache) {
  const control = new AbortController();
  // Downloads share a slow link, so one has stalled only when none has moved.
  const started = performance.now();
  const watch = setInterval(() => {
    if (performance.now() - Math.max(started, status.lastArrival) > STALLED_MS) control.abort();
  }, 1000);
  try {
    const response = await fetch(path, { cache, signal: control.signal });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const bytes = new Uint8Array(size);
    const reader = response.body.getReader();
    let at = 0;
    while (true) {
      const { done, value: chunk } = await reader.read();
      if (done) return bytes.subarray(0, at);
      if (at + chunk.length > size) throw new Error("what arrived is not that file");
      bytes.set(chunk, at);
      at += chunk.length;
      status.arrived(name, at);
    }
  } catch (error) {
    if (control.signal.aborted) throw STALLED;
    control.abort();
    throw error;
  } finally {
    clearInterval(watch);
  }
}

async function isWhole(bytes, { size, integrity }) {
  if (bytes.length !== size) return false;
  // A plain http host has no crypto.subtle. There, gzip's own checksum catches what the size does not.
  if (!crypto.subtle) return true;
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return integrity === `sha256-${btoa(String.fromCharCode(...hash))}`;
}
