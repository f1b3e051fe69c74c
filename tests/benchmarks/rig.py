"""What the benchmarks share: a plain server, fresh browsers, and the rows of the table."""

import threading
import time
from contextlib import contextmanager
from pathlib import Path

from explorable.site.serving import Handler, serve
from tests.support import chromium
from tests.support.reader import Reader

PROBE = Path(__file__).with_name("probe.js")
VIEWPORT = {"width": 1280, "height": 900}


def row(measure, result, baseline=None, *, most=None, least=None, unit="ms"):
    """`most` or `least` is the target for the ratio or, with no baseline, for the result itself."""
    judged = result if baseline is None else result / baseline
    suffix = f" {unit}" if baseline is None else "×"
    target = ""
    if most or least:
        met = judged <= most if most else judged >= least
        target = f"{'≤' if most else '≥'} {most or least}{suffix}{'' if met else ' **missed**'}"
    result, base = (f"{v:.3g} {unit}" if v < 100 else f"{v:,.0f} {unit}" for v in (result, baseline or 0))
    return f"| {measure} | {result} | {base if baseline else ''} | {f'{judged:.2f}×' if baseline else ''} | {target} |"


class Rig:
    def __init__(self, playwright, folder, runs, figures):
        self.playwright, self.folder, self.runs, self.figures = playwright, folder, runs, figures
        self.bits_a_second = None
        self.sent = []  # (when, path) for each file served
        line, rig = threading.Lock(), self

        class Throttled(Handler):
            """The link is slowed here, because the browser's own throttle misses a worker's downloads."""

            def copyfile(self, source, output):
                rig.sent.append((time.time(), Path(source.name)))
                while chunk := source.read(32_768 if rig.bits_a_second else -1):
                    if rig.bits_a_second:
                        with line:
                            time.sleep(8 * len(chunk) / rig.bits_a_second)
                    output.write(chunk)

        self.origin = serve(folder, 0, Throttled).address
        self.address = f"{self.origin}site/"

    @contextmanager
    def reader(self, profile=None, *, slowdown=1, address=None):
        """A browser that has just been started: cold, unless it is given a profile that it has used before."""
        options = {"executable_path": chromium.executable(self.playwright), "args": chromium.QUIET}
        if profile:
            owner = context = self.playwright.chromium.launch_persistent_context(profile, viewport=VIEWPORT, **options)
        else:
            owner = self.playwright.chromium.launch(**options)
            context = owner.new_context(viewport=VIEWPORT)
        context.add_init_script(path=PROBE)
        reader = Reader(context, address or self.address)
        reader.tools = context.new_cdp_session(reader.page)
        reader.tools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        time.sleep(1.5)  # a browser is busy for a moment after it starts
        try:
            yield reader
        finally:
            owner.close()
