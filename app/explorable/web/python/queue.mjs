// The jobs that wait for one Python. One is in flight at a time, and order is kept. It needs no page and no worker.
//
// A job is { owner, request, attached?, merge?, yields?, done }. It replaces its owner's last waiting job if they have
// the same `merge`, which is how slider values coalesce and clicks do not. One that `yields` is replaced by any input.
// An owner is { module, packs?, introduction(firstJob) }. `packs` are those that its module is known to need, and its
// `awaitedPack` lists any that it is waiting for.

export class Queue {
  inFlight = null;
  #waiting = [];
  #introduced = new Set(); // owners that the present worker has heard of

  add(job) {
    const last = this.#waiting.findLastIndex(({ owner }) => owner === job.owner);
    const waiting = this.#waiting[last];
    if ((job.merge && waiting?.merge === job.merge) || (waiting?.yields && !job.asks)) this.#waiting[last] = job;
    else this.#waiting.push(job);
  }

  putFirst(...jobs) {
    this.#waiting.unshift(...jobs);
  }

  /** The owner's jobs that are in flight or waiting. */
  jobsOf(owner) {
    return [this.inFlight, ...this.#waiting].filter((job) => job?.owner === owner);
  }

  get empty() {
    return !this.inFlight && this.#waiting.length === 0;
  }

  /** Put the next job in flight and return it, if one can go. An owner's introduction goes before its first. */
  take() {
    const next = this.#waiting.findIndex(({ owner }) => !owner.awaitedPack);
    if (this.inFlight || next < 0) return null;
    const { owner } = this.#waiting[next];
    if (!this.#introduced.has(owner)) {
      this.#introduced.add(owner);
      this.#waiting.splice(next, 0, ...owner.introduction(this.#waiting[next]));
    }
    [this.inFlight] = this.#waiting.splice(next, 1);
    return this.inFlight;
  }

  /** Returns the job that was in flight. */
  finish() {
    const job = this.inFlight;
    this.inFlight = null;
    return job;
  }

  /** The worker has gone, and all that it knew with it. Returns the job that it was working on. */
  forgetWorker() {
    this.#introduced.clear();
    for (const { owner } of this.#waiting) owner.awaitedPack = null;
    return this.finish();
  }
}
