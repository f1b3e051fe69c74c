"""Screenshots for looking at: `python3 build.py look dashboard "gradient?level=60"`.

Each link gives one sheet, with its figure at 1280 and 360 px, light and dark. `--section` takes the prose too.
"""

import argparse
import base64
import re
from pathlib import Path

from playwright.sync_api import sync_playwright

from explorable.site.serving import serve
from explorable.site.tools import ROOT
from tests.support import chromium
from tests.support.reader import Reader


def main():
    parser = argparse.ArgumentParser(prog="build.py look", description=__doc__)
    parser.add_argument("links", nargs="+")
    parser.add_argument("--section", action="store_true")
    parser.add_argument("--into", type=Path, default=ROOT / ".cache" / "look")
    options = parser.parse_args()
    options.into.mkdir(parents=True, exist_ok=True)
    address = serve(ROOT / "dist", 0).address
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        reader = Reader(browser.new_context(service_workers="block"), address)
        reader.page.goto(address)
        for link in options.links:
            if not reader.page.evaluate("id => !!document.getElementById(id)", link.partition("?")[0]):
                parser.error(f"the lesson has no section for {link}")
        sheet = browser.new_page()
        for link in options.links:
            wide, narrow = (shots(reader, link, width, options.section) for width in (1280, 360))
            direction = "row" if options.section else "column"
            sheet.set_content(
                '<body style="display:inline-flex;gap:8px;margin:0;align-items:start;background:#888">'
                f'<div style="display:flex;gap:8px;flex-direction:{direction}">{wide}</div>{narrow}'
            )
            path = options.into / (re.sub(r"[^\w.-]+", "_", link)[:80] + ".png")
            sheet.locator("body").screenshot(path=path)
            print(path)
        for error in reader.errors:
            print("Console error:", error)


def shots(reader, link, width, with_prose):
    name, images = link.partition("?")[0], ""
    reader.page.set_viewport_size({"width": width, "height": 1000})
    has_figure = name in reader.figure_names()
    if has_figure:
        reader.go(link if "?" in link else f"{link}?")
    for scheme in ("light",) if with_prose else ("light", "dark"):
        reader.page.emulate_media(color_scheme=scheme)
        target = reader.page.locator(f"#{name}" if with_prose or not has_figure else f"[data-figure={name}]")
        reader.page.set_viewport_size({"width": width, "height": int(target.bounding_box()["height"]) + 60})
        target.evaluate("element => element.scrollIntoView()")
        reader.page.wait_for_timeout(500)
        box = target.bounding_box()
        margin = min(box["x"], 14)
        clip = box | {"x": box["x"] - margin, "width": box["width"] + 2 * margin}
        images += f'<img src="data:image/png;base64,{base64.b64encode(reader.page.screenshot(clip=clip)).decode()}">'
    return images


if __name__ == "__main__":
    main()
