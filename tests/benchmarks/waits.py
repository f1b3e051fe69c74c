"""Everything else that a reader or an author waits for."""

import io
import math
import sys
import time
from datetime import date, timedelta
from statistics import median

import numpy as np
import openpyxl
from playwright.sync_api import expect

from tests.benchmarks.response import SWEEP, settled
from tests.benchmarks.rig import row
from tests.support.project import copy_project, run

SCROLL = """figure => probe.time(figure, async () => {
    figure.scrollIntoView();
    while (!figure.querySelector(".picture > div")) await new Promise(requestAnimationFrame);
})"""
CLICK = """(figure, selector) =>
    probe.time(figure, () => (figure.querySelector(selector) ?? document.querySelector(selector)).click())"""
TYPE = """(figure, [key, text]) => probe.time(figure, () => {
    const twin = figure.querySelector(`[type=text][data-setting=${key}]`);
    twin.value = text;
    twin.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
})"""
CHOOSE = """(figure, [key, value]) => probe.time(figure, () => {
    const menu = figure.querySelector(`select[data-setting=${key}]`);
    menu.value = value;
    for (const kind of ["input", "change"]) menu.dispatchEvent(new Event(kind, { bubbles: true }));
})"""
MOVE_RATE = """async figure => {
    const [slider, began] = [figure.querySelector("[type=range][data-setting=rate]"), performance.now()];
    const first = await probe.answer(figure, "rate", () => probe.slide(slider, 0.5));
    while (figure.dataset.state !== "live") await new Promise(requestAnimationFrame);
    return [first, performance.now() - began];
}"""
# The clock starts once the test driver has put the file in the chooser.
HOLD_FILE = 'figure => figure.addEventListener("change", event => event.stopPropagation(), {capture: true, once: true})'
OPEN_FILE = """figure =>
    probe.time(figure, () => figure.querySelector("[type=file]").dispatchEvent(new Event("change")))"""


def timed(act):
    started = time.perf_counter()
    act()
    return 1000 * (time.perf_counter() - started)


def saved(reader, button):
    with reader.page.expect_download():
        button.click()


def measure(rig):
    with rig.reader() as reader:
        settled(reader)
        for name in ("gradient", "dashboard", "four-rates", "housing", "housing-ridge"):
            yield row(f"Jump to `{name}`, until live", reader.page.locator(f"[data-figure={name}]").evaluate(SCROLL))
        dashboard = reader.go("dashboard?")
        reader.page.wait_for_timeout(1000)
        yield row("Theme switch, at the dashboard", dashboard.element.evaluate(CLICK, "[data-tool=theme]"))
        yield row("Entering the lecture view", dashboard.element.evaluate(CLICK, "[data-tool=present]"))
        reader.page.keyboard.press("Escape")
        for passes in (2000, 20_000):
            reader.go("dashboard?rate=0.0001")
            yield row(f"A budget of {passes:,} passes, all used", dashboard.element.evaluate(TYPE, ["passes", passes]))
        dashboard.button("Download").click()
        for name in ("SVG", "PNG", "CSV", "NumPy script"):
            button = reader.page.locator("#downloads").get_by_role("button", name=name).first
            button.wait_for()
            yield row(f"That walk as {name}", timed(lambda button=button: saved(reader, button)))
        reader.page.keyboard.press("Escape")
        yield row("Descent with batches of 1", reader.go("stochastic?batch=2").element.evaluate(TYPE, ["batch", 1]))
        gif = reader.go("noisy-line?").element.locator("[data-download]")
        yield row("Saving the GIF", timed(lambda: saved(reader, gif)))
        yield row("Printing to PDF", timed(reader.page.pdf))
        yield from tables(reader, rig.folder)
    yield from rebuilds(rig)


def table_files():
    """What each is, its rows, and its bytes."""
    x = np.random.RandomState(0).uniform(0, 100, 200_000)
    first, towns = date(2015, 1, 1), ("Köln", "Halle; Saale", "Ulm")
    rows = [
        (first + timedelta(k // 50), towns[k % 3], round(a, 3), round(900 + 30 * a + 90 * math.sin(a), 2))
        for k, a in enumerate(x.tolist())
    ]
    for count in (3, 1000, 20_000, 200_000):
        lines = (f"{a},{b},north,{math.cos(a):.4f}\n" for _, _, a, b in rows[:count])
        yield f"a CSV of {count:,} rows and 4 columns", count, "".join(["x,y,region,z\n", *lines]).encode()
    commas = str.maketrans(".,", ",.")
    lines = (
        f'{day:%d.%m.%Y};"{town}";' + f"{a};{f'{b:,.2f} €' if k % 10 else 'n/a'}\r\n".translate(commas)
        for k, (day, town, a, b) in enumerate(rows)
    )
    messy = "".join(["Umsätze\r\n\r\nDatum;Ort;Größe;Preis\r\n", *lines]).encode("cp1252")
    yield "200,000 rows in Windows-1252, with dates, decimal commas, euros and gaps", 180_000, messy
    for count in (1000, 200_000):
        book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
        sheet = book.create_sheet()
        for cells in [("day", "town", "x", "y"), *rows[:count]]:
            sheet.append(cells)
        book.save(file)
        yield f"an `.xlsx` of {count:,} rows and 4 columns", count, file.getvalue()


def tables(reader, folder):
    lab, path = reader.go("lab"), folder / "table"
    for what, count, content in table_files():
        path.write_bytes(content)
        lab.element.evaluate(HOLD_FILE)
        lab.element.locator("[type=file]").set_input_files(path)
        yield row(f"Opening {what}", lab.element.evaluate(OPEN_FILE))
        assert lab.value("rows") == count, lab.alert
    yield row("Choosing its dates as x", lab.element.evaluate(CHOOSE, ["x", "0"]))
    yield row("A lab slider on them", median(lab.live().element.evaluate(SWEEP)))
    yield row("Reloading the page with them, until the lab is live", timed(lambda: reader.open("lab")))
    chance = np.random.default_rng(0)
    for count in (1000, 200_000):
        x = chance.normal(size=count)
        path.write_text("x,y\n" + "".join(f"{a:.3f},{'yes' if a > chance.logistic() else 'no'}\n" for a in x))
        lab.element.locator("[type=file]").set_input_files(path)
        expect(lab.element.locator("[data-readout=rows]")).to_have_attribute("data-value", str(count))
        first, whole = lab.live().element.evaluate(MOVE_RATE)
        yield row(f"A new rate for {count:,} rows of yes and no: its first picture", first)
        yield row("Its whole walk", whole)


def rebuilds(rig):
    project = copy_project(rig.folder / "project")
    run(sys.executable, "build.py", folder=project)
    for what, name in (("prose", "10-dashboard.md"), ("Python", "dashboard.py")):
        with (project / "pages/p3_whole_walk" / name).open("a") as file:
            file.write(f"\n# {time.time()}\n")
        yield row(
            f"Rebuild after editing a section's {what}", timed(lambda: run(sys.executable, "build.py", folder=project))
        )
