// The worker: runs Python on the bytes that the page hands it. It never uses the network itself.
import { loadPyodide } from "pyodide";
import { install, start } from "./interpreter.mjs";
import { unpacked } from "./unpacking.mjs";

const EMPTY_ZIP = new Uint8Array([80, 75, 5, 6, ...Array(18).fill(0)]);
const PAGE_BYTES = 65_536;
const PULSE = "onmessage = ({ data: port }) => { port.onmessage = () => port.postMessage(null); };";
const arrivals = new Map();
let pyodide;
let handle;

/** A promise of the named `bytes`, whether or not they have come yet, and the function that will `give` them. */
function arrival(name) {
  if (!arrivals.has(name)) {
    let give;
    const bytes = new Promise((resolve) => {
      give = resolve;
    });
    arrivals.set(name, { bytes, give });
  }
  return arrivals.get(name);
}

const decoder = arrival("decoder").bytes;
const die = (error) => postMessage({ died: String(error?.message ?? error).slice(-300) });

// Pyodide only logs a WebAssembly file that will not load, and then waits for ever.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (source, imports) => {
  const loading = instantiate(source, imports);
  loading.catch(die);
  return loading;
};

async function boot() {
  const image = await arrival("image").bytes;
  const content = async (name) =>
    image?.[name] ? new Uint8Array(await image[name].arrayBuffer()) : unpacked(await arrival(name).bytes, decoder);
  const [emscripten, interpreter, extensions] = ["emscripten", "interpreter", "extensions"].map(content);
  const memory = image && content("memory");
  const packs = (image ? ["lesson"] : ["lesson", "start"]).map(content);
  globalThis.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(await interpreter, { headers: { "Content-Type": "application/wasm" } })
      : new Response(EMPTY_ZIP); // the standard library is in our packs
  new Function(new TextDecoder().decode(await emscripten))();
  pyodide = await start(loadPyodide, globalThis.createPyodideModule, extensions, {
    indexURL: "pack:/",
    async fsInit(FS) {
      for (const pack of await Promise.all(packs)) install(FS, pack);
    },
    ...(image ? { _loadSnapshot: await memory } : { _makeSnapshot: true }),
  });
  if (!image) pyodide.runPython("import explorable.runtime.starting");
  const made = !image && {
    memory: pyodide.makeMemorySnapshot(),
    emscripten: await emscripten,
    interpreter: await interpreter,
    extensions: (await extensions).slice(), // Python's file system owns these bytes
  };
  handle = pyodide.pyimport("explorable.runtime.starting").handle;
  arrivals.clear();
  postMessage({ ready: true, image: made }, made ? Object.values(made).map(({ buffer }) => buffer) : []);
}

/** Answers the page's watchdog while Python is busy. Python runs just as well where it cannot start. */
function startPulse(port) {
  try {
    const pulse = new Worker(`data:text/javascript,${encodeURIComponent(PULSE)}`, { type: "module" });
    pulse.onerror = (event) => event.preventDefault();
    pulse.postMessage(port, [port]);
    globalThis.pulse = pulse; // a worker that nothing refers to may be collected
  } catch {}
}

/** A phone would end the whole tab long before WebAssembly's own limit. */
function limitMemory(mostBytes) {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > mostBytes) throw new RangeError("Python is at its memory limit.");
    return grow.call(this, pages);
  };
}

function receive({ name, bytes, pulse, mostBytes, pack, request, attached }) {
  if (name) arrival(name).give(bytes);
  else if (pulse) startPulse(pulse);
  else if (mostBytes) limitMemory(mostBytes);
  else turn = turn.then(() => (pack ? add(pack, bytes) : answer(request, attached))).catch(die);
}

async function add(pack, bytes) {
  install(pyodide.FS, await unpacked(bytes, decoder));
  pyodide.pyimport("explorable.runtime.packs").installed(pack);
}

function answer(request, attached) {
  postMessage({ working: true });
  const answered = handle(request, attached);
  const [reply, arrays] = answered.toJs();
  answered.destroy();
  postMessage({ reply, arrays, heap: pyodide._module.HEAP8.length }, [arrays.buffer]);
}

self.onmessage = ({ data }) => receive(data);
self.onunhandledrejection = (event) => die(event.reason);
let turn = boot(); // packs and requests are dealt with in the order in which they came
turn.catch(die);
early.splice(0).forEach(onmessage); // what the seed (see supply.mjs) took in before this code came
