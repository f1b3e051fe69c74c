// Runs before the page's own script, and only watches.
window.probe = (() => {
  const probe = { first: {}, shift: 0, heap: 0 };

  /** Resolves once the next frame has been painted. */
  const afterFrame = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now());
        port2.postMessage(null);
      }),
    );

  new MutationObserver((changes) => {
    for (const { target } of changes) {
      const { figure, state } = target.dataset;
      probe.first[`${figure} ${state}`] ??= afterFrame();
    }
  }).observe(document, { subtree: true, attributeFilter: ["data-state"] });
  // The first figure has been parsed to its end, and the fonts that the screen needs have come.
  const watchForPicture = () => {
    document.body?.getBoundingClientRect(); // layout is what asks for the fonts
    const loading = [...document.fonts].some(({ family, status }) => status === "loading" && /Source/.test(family));
    if (document.querySelector("figure figcaption") && !loading) probe.first.picture = afterFrame();
    else requestAnimationFrame(watchForPicture);
  };
  requestAnimationFrame(watchForPicture);
  new PerformanceObserver((list) => {
    for (const { value } of list.getEntries()) probe.shift += value;
  }).observe({
    type: "layout-shift",
    buffered: true,
  });
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => (probe.heap = data.heap ?? probe.heap));
    }
  };

  const viewsOf = (figure) => [...Bokeh.index].filter((view) => figure.contains(view.el));
  const live = (figure) =>
    new Promise((resolve) => {
      const watcher = new MutationObserver(() => check());
      const check = () => figure.dataset.state === "live" && resolve(watcher.disconnect());
      watcher.observe(figure, { attributeFilter: ["data-state"] });
      check();
    });

  /** Milliseconds from an act to the end of the frame that shows its result. */
  probe.time = async (figure, act) => {
    await afterFrame();
    const started = await afterFrame();
    await act();
    await live(figure);
    let ended = await afterFrame();
    while (viewsOf(figure).some((view) => view._needs_paint)) ended = await afterFrame();
    return ended - started;
  };

  /** Put a slider at a share of its length, as a pointer would. */
  probe.slide = (slider, share) => {
    slider.value = Number(slider.min) + share * (slider.max - slider.min);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  };

  /** The frames in which the figure's plots were repainted, and the seconds, for as long as `going` says. */
  probe.paintedFrames = async (figure, going) => {
    const count = () => viewsOf(figure).reduce((sum, view) => sum + view._render_count, 0);
    const started = await afterFrame();
    let [frames, before, seconds] = [0, count(), 0];
    while (going(seconds)) {
      seconds = ((await afterFrame()) - started) / 1000;
      if (count() > before) frames++;
      before = count();
    }
    return [frames, seconds];
  };

  /** Frames a second in which the figure's plots were repainted. `each` is called as a frame begins, when a pointer moves. */
  probe.frameRate = async (figure, duration, each) => {
    const [frames, seconds] = await probe.paintedFrames(figure, (soFar) => {
      if (soFar < duration) requestAnimationFrame(() => each(soFar / duration));
      return soFar < duration;
    });
    return frames / seconds;
  };

  /** Milliseconds from an act to the end of the frame that shows the reply about one setting, whatever else goes on. */
  probe.answer = async (figure, key, act) => {
    const started = await afterFrame();
    const listening = new AbortController();
    await new Promise((resolve) => {
      const heard = ({ detail }) => detail.request.key === key && resolve(listening.abort());
      figure.addEventListener("reply", heard, { signal: listening.signal });
      act();
    });
    return (await afterFrame()) - started;
  };
  return probe;
})();
