"""The network as it trains in the page: 250 rows, batches of 10, and hidden layers of 4 and 2."""

from statistics import median

from tests.benchmarks.response import settled
from tests.benchmarks.rig import row

STEPS, STEPS_AN_EPOCH = 50_000, 25
SETTINGS = f"network?first=4&second=2&batch=10&passes={STEPS}"

# From pressing Play until the last step has been drawn. Each sample is a frame in which the plots were repainted.
PLAY = """async figure => {
    const button = figure.querySelector("[data-play]");
    button.click();
    const going = () => button.textContent === "Pause" || figure.dataset.state === "busy";
    return probe.paintedFrames(figure, going);
}"""
# Each picture makes its own stretch of steps again.
SCRUB = """figure => {
    const slider = figure.querySelector("[type=range][data-setting=pass]");
    return probe.paintedFrames(figure, seconds => {
        probe.slide(slider, 1 - seconds / 4);
        return seconds < 3;
    });
}"""
# Each control is moved while Play is at full speed, and timed to the end of the frame that shows Python's answer.
MOVE = """async (figure, [key, value]) => {
    const control = figure.querySelector(`:is(select, [type=range])[data-setting=${key}]`);
    figure.querySelector("[data-play]").click();
    await new Promise(done => setTimeout(done, 500));
    const time = await probe.answer(figure, key, () => {
        control.value = value;
        control.dispatchEvent(new Event(control.type === "range" ? "input" : "change", { bubbles: true }));
    });
    figure.querySelector("[data-play]").click();
    return time;
}"""
MOVES = {"rate": -1, "pattern": "spirals", "first": 8, "activation": "relu", "optimiser": "adam", "batch": 2.4}
BESIDE = """async figure => {
    const times = [];
    while (document.querySelector("[data-figure=network]").dataset.state === "busy") {
        const slider = figure.querySelector("[type=range][data-setting=rate]");
        times.push(await probe.answer(figure, "rate", () => probe.slide(slider, (times.length * 0.618) % 1)));
    }
    return times;
}"""


def cpu_times(reader):
    """Milliseconds used by the page's own thread, and by the rest of its process, which is mostly Python."""
    used = {metric["name"]: 1000 * metric["value"] for metric in reader.tools.send("Performance.getMetrics")["metrics"]}
    return used["ThreadTime"], used["ProcessTime"] - used["ThreadTime"]


def measure(rig):
    with rig.reader() as reader:
        settled(reader).tools.send("Performance.enable")
        reader.go("backprop?stage=d_w1")
        figure = reader.go(f"{SETTINGS}&pass=0")
        reader.page.wait_for_timeout(1500)  # its neighbours are being prepared
        before, (frames, seconds) = cpu_times(reader), figure.element.evaluate(PLAY)
        page, python = (after - earlier for after, earlier in zip(cpu_times(reader), before, strict=True))
        assert figure.twin("pass").input_value() == str(STEPS)
        epochs = STEPS / STEPS_AN_EPOCH
        yield row(f"Play, over all {epochs:,.0f} epochs", epochs / seconds, unit="epochs/s", least=240)
        yield row("Frames painted meanwhile", frames / seconds, unit="fps", least=30)
        yield row("CPU time of the page's thread, for each frame", page / frames)
        yield row("CPU time of the other threads, for each frame", python / frames)
        frames, seconds = figure.element.evaluate(SCRUB)
        yield row("Scrubbing back", frames / seconds, unit="fps", least=30)

        times = [reader.go(f"{SETTINGS}&pass=5000").element.evaluate(MOVE, move) for move in MOVES.items()]
        yield row(f"A control while it plays: slowest of {len(times)}", max(times), most=100)
        yield row("The same, median", median(times))

        reader.go("network?pass=0")
        reader.page.evaluate(
            "link => { location.hash = link }", f"network?first=8&second=8&optimiser=adam&passes={STEPS}"
        )
        reader.page.wait_for_selector("[data-figure=network][data-state=busy]")
        times = reader.figure("backprop").element.evaluate(BESIDE)
        yield row(f"Another figure, while a link trains {STEPS:,} steps: median", median(times), most=100)
        heap = reader.page.evaluate("probe.heap") / 1e6
        yield row("Python heap after the largest network's longest walk", heap, unit="MB", most=100)
