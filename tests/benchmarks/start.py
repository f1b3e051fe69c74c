"""From following a link to a live dashboard, against a bare stock Pyodide in a worker."""

import gzip
import shutil
from collections import defaultdict
from statistics import median

from explorable.site import pins
from tests.benchmarks.rig import row

PYTHONS = ("worker.", "interpreter.", "extensions.", "start.", "lesson.")
STOCK_PAGE = """<!doctype html><script>
window.ready = new Promise(done =>
    new Worker("worker.mjs", { type: "module" }).onmessage = () => done(performance.now()));
</script>"""
STOCK_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage(0);'
# Polled in the page, so that the test driver takes none of the time being measured.
REACHED = """async state => {
    while (!probe.first[state]) {
        if (probe.first[state.replace(/ .*/, " failed")]) throw new Error(document.getElementById("trouble").innerText);
        await new Promise(done => setTimeout(done, 100));
    }
    const time = await probe.first[state];
    return [time, (performance.timeOrigin + time) / 1000, probe.shift];
}"""
READY_TO_RETURN = """async () => {
    await navigator.serviceWorker.ready;
    while (!(await caches.keys()).some(name => name.includes("image"))) await new Promise(requestAnimationFrame);
    await new Promise(done => setTimeout(done, 1500));
}"""


def stock(rig, **options):
    if not (folder := rig.folder / "stock").exists():
        shutil.copytree(pins.node_modules() / "pyodide", folder)
        (folder / "index.html").write_text(STOCK_PAGE)
        (folder / "worker.mjs").write_text(STOCK_WORKER)
    with rig.reader(**options) as reader:
        reader.page.goto(f"{rig.origin}stock/", wait_until="commit")
        reader.page.wait_for_load_state()
        return reader.page.evaluate("ready")


def visit(reader, link, state):
    reader.page.goto(reader.address + link, wait_until="commit")
    return reader.page.evaluate(REACHED, state)


def files_sent(rig, until):
    """What the server was asked for, up to a moment, since this was last called."""
    sent, rig.sent = rig.sent, []
    return [path for when, path in sent if when <= until]


def measure(rig):
    profile, times = rig.folder / "profile", defaultdict(list)
    with rig.reader(profile) as reader:
        visit(reader, "#dashboard", "dashboard live")
        reader.page.evaluate(READY_TO_RETURN)
    for _ in range(rig.runs):
        times["stock"].append(stock(rig))
        with rig.reader() as reader:
            files_sent(rig, 0)
            time, moment, _ = visit(reader, "#dashboard", "dashboard live")
            until_live = files_sent(rig, moment)
            times["cold"].append(time)
        with rig.reader(profile) as reader:
            times["return"].append(visit(reader, "#dashboard", "dashboard live")[0])
        with rig.reader() as reader:
            files_sent(rig, 0)
            time, moment, _ = visit(reader, "", "playground drawn")
            files = files_sent(rig, moment)
            times["drawn"].append(time)
            times["shift"].append(reader.page.evaluate(REACHED, "playground live")[2])
        with rig.reader(address=(rig.folder / "site" / "descent.html").as_uri()) as reader:
            times["file"].append(visit(reader, "#dashboard", "dashboard live")[0])
    middle = {name: median(values) for name, values in times.items()}
    # Python's own downloads have begun by then, but the picture does not wait for them.
    needed = [path for path in files if not path.name.startswith(PYTHONS)]
    first_bytes = sum(len(gzip.compress(path.read_bytes())) for path in needed)
    yield row("Cold link to `#dashboard`, until live", middle["cold"], middle["stock"], most=1.0)
    yield row("The same, on a return visit", middle["return"], middle["stock"], most=0.7)
    yield row("The same, from the single file", middle["file"], middle["stock"])
    yield row("Prose and first figure drawn", middle["drawn"], middle["stock"], most=0.25)
    yield row("Bytes that they need, gzipped", first_bytes / 1e6, unit="MB", most=1)
    yield row("Layout shift until live", max(times["shift"]), unit="CLS")
    yield row(
        "Bytes until live, host compressing nothing",
        sum(path.stat().st_size for path in until_live) / 1e6,
        unit="MB",
        most=10,
    )


def measure_slowed(rig):
    for label, slowdown, link in (("4× CPU slowdown", 4, None), ("4× CPU slowdown and 10 Mbit/s", 4, 10e6)):
        rig.bits_a_second, times = link, defaultdict(list)
        for _ in range(min(rig.runs, 3)):
            times["stock"].append(stock(rig, slowdown=slowdown))
            with rig.reader(slowdown=slowdown) as reader:
                times["live"].append(visit(reader, "#dashboard", "dashboard live")[0])
                times["drawn"].append(reader.page.evaluate(REACHED, "dashboard drawn")[0])
        for state in ("drawn", "live"):
            yield row(f"Dashboard {state}, {label}", median(times[state]), median(times["stock"]))
    rig.bits_a_second = None
