// Keeps a whole, checked copy of the site, so that it opens with no network. The build defines SITE above this.
//
// Assets are named for their content, so a page can only ever be given its own version of each. The page itself
// comes from the network when that answers, which is how a new deployment arrives at the next visit.
import { unzipped } from "../bytes.mjs";

const PREFIX = `descent-site ${registration.scope} `;
const STORE = PREFIX + SITE.version;
const PAGE = registration.scope;
const PATIENCE_MS = 3000;
const WITHDRAWN = [401, 403, 404, 410, 451];

async function saveSite() {
  const store = await caches.open(STORE);
  for (const [path, integrity] of Object.entries(SITE.assets)) {
    if (await store.match(path)) continue;
    const checked = (cache) => fetch(path, { integrity, cache, mode: "same-origin" });
    await store.put(path, (await caches.match(path)) ?? (await checked("force-cache").catch(() => checked("reload"))));
  }
  const page = await (await fetch("index.html", { cache: "no-cache", mode: "same-origin" })).text();
  if (!page.includes(`data-version="${SITE.version}"`)) throw new Error("The page is of another version.");
  await store.put(PAGE, new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

/** The version before this one stays, for any tab that still has it open. */
async function dropOldVersions() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== STORE);
  const whole = await Promise.all(others.map((cacheName) => caches.match(PAGE, { cacheName })));
  const previous = others.findLast((_, k) => whole[k]);
  await Promise.all(others.filter((name) => name !== previous).map((name) => caches.delete(name)));
}

/** The host no longer offers the lesson to this reader, so neither does the copy. */
async function withdraw() {
  await registration.unregister();
  const ours = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  await Promise.all([...ours, `descent-courses ${PAGE}`].map((name) => caches.delete(name)));
}

/** The host's answer, unless the host is down or slow and there is a copy. */
async function page(event) {
  const fresh = fetch(event.request, { cache: "no-cache" }).then(async (answer) => {
    if (WITHDRAWN.includes(answer.status)) await withdraw();
    return answer;
  });
  const settled = fresh.catch(() => null);
  event.waitUntil(settled); // a refusal that comes late still counts
  const saved = await caches.match(PAGE, { cacheName: STORE });
  if (!saved) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([settled, late]);
  const decided = answer?.ok || answer?.type === "opaqueredirect" || WITHDRAWN.includes(answer?.status);
  return decided ? answer : saved;
}

async function asset(request) {
  const saved = await caches.match(request.url);
  const fresh = () => fetch(request, { mode: "same-origin" });
  if (request.cache !== "reload") return saved ?? fresh();
  return fresh().catch((error) => saved ?? Promise.reject(error));
}

/** descent.html, put together from the copy. Its outline has a path, between two NULs, for each asset in base64. */
async function singleFile() {
  const bytesOf = async (path) => (await asset(new Request(path))).blob();
  const outline = await unzipped(await bytesOf(SITE.outline)).text();
  const pieces = outline.split("\0").map(async (piece, k) => (k % 2 ? base64(await bytesOf(piece)) : piece));
  return new Response(new Blob(await Promise.all(pieces), { type: "text/html" }));
}

function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(";base64,")[1]);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

addEventListener("install", (event) => event.waitUntil(saveSite().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(dropOldVersions().then(() => clients.claim())));
addEventListener("fetch", (event) => {
  const { origin, pathname, searchParams } = new URL(event.request.url);
  const path = (origin + pathname).replace(PAGE, "");
  if (event.request.mode === "navigate" && ["", "index.html"].includes(path)) event.respondWith(page(event));
  else if (path.startsWith("assets/")) event.respondWith(asset(event.request));
  else if (path === "descent.html" && searchParams.get("version") === SITE.version) event.respondWith(singleFile());
});
