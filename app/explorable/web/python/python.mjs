// One Python in a worker: gives it the queue's jobs and the packs that they need, and replaces it if it dies.
import { download, manifest } from "../assets.mjs";
import * as status from "../status.mjs";
import * as image from "./image.mjs";
import { Queue } from "./queue.mjs";
import { newWorker, supply } from "./supply.mjs";
import { Watchdog } from "./watchdog.mjs";

export const supported = typeof WebAssembly === "object" && typeof DecompressionStream === "function";
const RESTARTS_A_MINUTE = 3;

/** Sends "idle" whenever its queue runs dry, and "restart" when its worker has died. */
export class Python extends EventTarget {
  ready = false;
  prelude = async () => []; // gives the jobs that each new worker does before any other
  #queue = new Queue();
  #packs = new Map(); // for each pack, a promise that this worker has been given it
  #given = new Set();
  #deaths = [];
  #mostBytes;
  #worker;
  #restored = false; // this worker started from a memory image
  #newImage;
  #watchdog;
  #accepting = false;

  /** Past `mostBytes` of memory, this Python raises MemoryError. */
  constructor({ mostBytes = Number.POSITIVE_INFINITY } = {}) {
    super();
    this.#mostBytes = mostBytes;
  }

  /** Downloads wait for `after`. */
  async start(after = Promise.resolve(null)) {
    const { worker, pulse } = newWorker(this.#mostBytes);
    worker.onmessage = ({ data }) => this.#receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.#restart(event.message ?? "its worker could not start");
    };
    this.#worker = worker;
    this.#watchdog = new Watchdog(pulse, (why) => this.#restart(why));
    this.#restored = false;
    this.#open(worker);
    await supply(worker, after, (found) => {
      this.#restored = found;
    });
    if (worker === this.#worker && !this.ready) this.#watchdog.expect("start");
  }

  /** End the worker, whatever it is doing. Returns the job that it was working on. */
  stop() {
    this.#watchdog?.stop();
    this.#worker?.terminate();
    this.#worker = null;
    this.ready = false;
    this.#accepting = false;
    this.#packs.clear();
    this.#given.clear();
    return this.#queue.forgetWorker();
  }

  /** queue.mjs says what a job is. */
  send(job) {
    this.#queue.add(job);
    this.#pump();
  }

  jobsOf(owner) {
    return this.#queue.jobsOf(owner);
  }

  get idle() {
    return this.ready && this.#queue.empty;
  }

  /** Store the memory image for the next start. Call it when doing so delays nothing. */
  async keepImage() {
    const made = this.#newImage;
    this.#newImage = null;
    if (made) await image.keep(made);
  }

  #pump() {
    if (!this.#accepting) return;
    if (this.idle) this.dispatchEvent(new Event("idle"));
    const job = this.#queue.take();
    if (!job) return;
    const missing = job.owner.packs?.filter((pack) => !this.#given.has(pack)) ?? [];
    if (missing.length) {
      this.#awaitPacks(this.#queue.finish(), missing);
      this.#pump();
      return;
    }
    if (this.ready) this.#watchdog.expect("acknowledge");
    this.#worker.postMessage({
      request: JSON.stringify({ module: job.owner.module, ...job.request }),
      attached: job.attached,
    });
  }

  #receive(message) {
    if (message.working) this.#watchdog.expect("finish");
    else if (message.died) this.#restart(message.died);
    else if (message.ready) this.#started(message.image);
    else this.#answered(JSON.parse(message.reply), message.arrays);
  }

  #started(newImage) {
    this.ready = true;
    this.#newImage = newImage;
    if (this.#queue.inFlight) this.#watchdog.expect("acknowledge");
    else this.#watchdog.relax();
    this.#pump();
  }

  #answered(reply, arrays) {
    // The image may be to blame, so a failure is believed only of a Python that started without one.
    if (reply.failure && this.#restored) {
      this.#restart(reply.failure);
      return;
    }
    this.#watchdog.relax();
    const job = this.#queue.finish();
    if (reply.needs) this.#awaitPacks(job, reply.needs);
    this.#pump(); // Python works on the next input while this one is painted
    if (!reply.needs) job.done(reply, arrays);
  }

  /** The first job goes out while Python is still starting, so that it need not wait for a busy page to send it. */
  async #open(worker) {
    const first = await this.prelude();
    if (worker !== this.#worker) return;
    this.#queue.putFirst(...first);
    this.#accepting = true;
    this.#pump();
  }

  /** Only this job's owner waits for the packs. */
  async #awaitPacks(job, packs) {
    job.owner.awaitedPack = packs;
    this.#queue.putFirst(job);
    for (const pack of packs) {
      if (!this.#packs.has(pack)) this.#packs.set(pack, this.#install(pack));
    }
    status.expect(packs.map((pack) => manifest[pack]));
    await Promise.all(packs.map((pack) => this.#packs.get(pack)));
    job.owner.awaitedPack = null;
    status.changed();
    this.#pump();
  }

  async #install(pack) {
    const worker = this.#worker;
    const bytes = await download(pack);
    if (worker !== this.#worker) return;
    worker.postMessage({ pack, bytes }, [bytes.buffer]);
    this.#given.add(pack);
  }

  async #restart(why) {
    if (!this.#worker) return;
    const wasReady = this.ready;
    const lost = this.stop();
    // An input gets one more try. If the worker dies of it twice, it is the cause.
    if (lost?.retried && wasReady) lost.done({ failure: `Python stopped while working on this: ${why}` });
    else if (lost) this.#queue.putFirst({ ...lost, retried: lost.retried || wasReady });
    this.dispatchEvent(new Event("restart"));

    if (this.#restored) {
      await image.forget();
      this.addEventListener("idle", () => this.keepImage(), { once: true });
    }
    const now = performance.now();
    this.#deaths = [...this.#deaths.filter((time) => time > now - 60_000), now];
    if (this.#deaths.length > RESTARTS_A_MINUTE || (!wasReady && !this.#restored)) {
      await status.failed(`Python could not run: ${why}.`, "worker");
    }
    this.start();
  }
}

/** The one that all the figures share. */
export const python = new Python();
