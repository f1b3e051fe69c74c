"""From a slider's input to the painted result, against one frame at 60 a second."""

from statistics import median, quantiles

from tests.benchmarks.rig import row

FRAME = 1000 / 60
# Each slider in turn is swept along its length, from the figure's starting state.
SWEEP = """async figure => {
    const sliders = [...figure.querySelectorAll("[type=range]:enabled")];
    const steps = Math.ceil(40 / sliders.length);
    const times = [];
    for (const slider of sliders) {
        await probe.time(figure, () => figure.querySelector("[data-preset='']").click());
        for (let step = 0; step < steps; step++) {
            times.push(await probe.time(figure, () => probe.slide(slider, (step + 0.5) / steps)));
        }
    }
    return times;
}"""
SCRUB = """figure => {
    const slider = figure.querySelector("[type=range][data-setting=pass]");
    return probe.frameRate(figure, 2, share => probe.slide(slider, share));
}"""
# Play shows only a few passes a second at first, so it is timed from where every frame has a new one.
PLAY = """async figure => {
    await probe.time(figure, () => probe.slide(figure.querySelector("[type=range][data-setting=pass]"), 0.15));
    figure.querySelector("[data-play]").click();
    return probe.frameRate(figure, 1.5, () => {});
}"""


def settled(reader):
    reader.open()
    reader.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    return reader


def sweep(reader, name):
    figure = reader.go(f"{name}?")
    reader.page.wait_for_timeout(600)  # its neighbours are being prepared
    times = figure.element.evaluate(SWEEP)
    return (median(times), quantiles(times, n=20)[-1]) if times else None


def measure(rig):
    with rig.reader() as reader:
        settled(reader)
        # A new network goes on training after it has answered, so the `training` group times that figure.
        names = rig.figures or [name for name in reader.figure_names() if name != "network"]
        results = {name: found for name in names if (found := sweep(reader, name))}
        for name, (middle, slow) in sorted(results.items(), key=lambda item: item[1]):
            yield row(f"`{name}`, median (95th percentile {slow / FRAME:.1f}×)", middle, FRAME, most=2)
        for doing, script in (("Scrubbing", SCRUB), ("Playing", PLAY)):
            yield row(f"{doing} the dashboard", reader.go("dashboard?").element.evaluate(script), unit="fps", least=30)


def measure_slowed(rig):
    with rig.reader(slowdown=4) as reader:
        settled(reader)
        for name in ("playground", "dashboard"):
            middle, _ = sweep(reader, name)
            yield row(f"`{name}`, median, 4× CPU slowdown", middle, FRAME)
        rates = [reader.go("dashboard?").element.evaluate(SCRUB) for _ in range(rig.runs)]
        yield row("Scrubbing the dashboard, the same", median(rates), unit="fps", least=30)
