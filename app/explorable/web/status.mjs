// What the reader is told about loading: honest progress, and each failure with its Retry.
import { parsed, setText } from "./dom.mjs";

const SETTLING_MS = 200; // before this, the speed of the link is not known
const expected = new Map(); // bytes, by asset
const received = new Map();
const failures = new Set();
export const changes = new EventTarget();
export let lastArrival = 0;
let began = 0; // when the first of the expected bytes came
let hostsPolicy = ""; // what it has blocked, which explains every failure

export const changed = () => changes.dispatchEvent(new Event("change"));

/** Count these assets in, along with any that are still on their way. */
export function expect(assets) {
  if (bytesLeft() === 0) {
    expected.clear();
    began = 0;
  }
  for (const { name, size } of assets) expected.set(name, size);
  changed();
}

export function arrived(name, bytes) {
  lastArrival = performance.now();
  received.set(name, bytes);
  if (!expected.has(name)) return;
  began ||= lastArrival;
  changed();
}

const bytesExpected = () => [...expected.values()].reduce((sum, size) => sum + size, 0);
const bytesLeft = () => [...expected].reduce((sum, [name, size]) => sum + size - (received.get(name) ?? 0), 0);

/** "2.1 of 7.4 MB, about 5 s left", or "" when nothing expected is still on its way. */
export function progress() {
  const [total, left] = [bytesExpected(), bytesLeft()];
  if (left === 0 || left === total) return "";
  const amount = `${((total - left) / 1e6).toFixed(1)} of ${(total / 1e6).toFixed(1)} MB`;
  const spent = performance.now() - began;
  if (!began || spent < SETTLING_MS) return amount;
  const seconds = Math.ceil((spent * left) / (total - left) / 1000);
  return `${amount}, about ${seconds < 100 ? `${seconds} s` : `${Math.round(seconds / 60)} min`} left`;
}

/** The message of an unmended failure of any of the named things. */
export const failure = (...names) => [...failures].find(({ name }) => names.flat().includes(name))?.message;

/** Show the message until the reader presses Retry. */
export async function failed(message, name) {
  await parsed;
  await new Promise((retry) => {
    failures.add({ name, message, retry });
    showFailures();
  });
}

function showFailures() {
  const banner = document.getElementById("trouble");
  const [first, ...more] = failures;
  banner.hidden = !first;
  banner.querySelector("button").onclick = retryAll;
  const others = more.length ? ` ${more.length} more failed too.` : "";
  if (first) setText(banner.querySelector("p"), hostsPolicy || first.message + others);
  changed();
}

function retryAll() {
  if (hostsPolicy) location.reload(); // a policy lasts as long as its page
  for (const { retry } of failures) retry();
  failures.clear();
  showFailures();
}

// A host's policy is added to the page's own, and what it forbids looks like a lost connection or a broken worker.
addEventListener("securitypolicyviolation", ({ originalPolicy, effectiveDirective, blockedURI, disposition }) => {
  const policy = document.querySelector("meta[http-equiv=Content-Security-Policy]").content;
  const isOurs = originalPolicy.includes(/'sha256-.+?'/.exec(policy)[0]);
  const isNeeded =
    /^(script|worker|connect)-src/.test(effectiveDirective) && /^(blob|data)|\/assets\//.test(blockedURI);
  if (isOurs || !isNeeded || disposition !== "enforce") return;
  hostsPolicy = `This host’s Content-Security-Policy blocks what the figures need (${effectiveDirective}).`;
  if (failures.size) showFailures();
});
