"""The whole build, from sources to the site's files in memory."""

import json
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from explorable.lesson import OURS
from explorable.live.pruning import pruned
from explorable.live.trimming import CUTS
from explorable.site import notices, packs, pins, styles
from explorable.site.article import Article
from explorable.site.assets import Asset, compressed, squeezed
from explorable.site.lesson import Lesson
from explorable.site.page import Page
from explorable.site.shipping import Shipment
from explorable.site.tools import PACKAGE, cached_json, digest, files_in

_WEB = PACKAGE / "web"
_ENTRIES = ("main.mjs", "python/worker.mjs", "offline/service-worker.mjs", "styles/main.css")
_STYLING = (".css", ".svg", ".png", ".jpg", ".webp", ".woff2")  # stylesheets, and what they can embed
_LARGE = 800_000  # bytes
_ASSET = ".asset.mjs"  # NAME.asset.mjs is a script that the page loads only when it wants it, as the asset NAME


def build(folder: Path = OURS) -> dict[str, bytes]:
    """Every file of the site, by path, with the pages last."""
    lesson = Lesson(folder)
    bundles, packages = _bundles(lesson)
    contents = {name.removesuffix(_ASSET): text.encode() for name, text in bundles.items() if name.endswith(_ASSET)}
    with zipfile.ZipFile(pins.wheel("bokeh")) as bokeh:
        whole = bokeh.read("bokeh/server/static/js/bokeh.min.js").decode()
    contents["bokeh"] = pruned(whole, CUTS["models"].models.split()).encode()
    # Without a name of its own, the worker's errors would quote its whole data: address.
    contents["worker"] = f"{bundles['worker.mjs']}//# sourceURL=worker.js".encode()
    contents["decoder"] = (pins.node_modules() / "brotli-dec-wasm" / "pkg" / "brotli_dec_wasm_bg.wasm").read_bytes()
    plain = contents.keys() - {"emscripten"}  # these are unpacked by the page, or before the worker has its decoder
    contents["interpreter"] = (pins.node_modules() / "pyodide" / "pyodide.asm.wasm").read_bytes()
    with packs.interpreter({"/lesson": lesson.folder}) as python:
        shipment = Shipment(lesson, python)
        contents |= shipment.packs(taken=contents)
        for section in lesson.sections.values():
            section.run(python)
        article = Article(lesson, python, shipment.index)

    def asset(name: str) -> Asset:
        if name == "lesson":  # it changes with every edit, and an author should not wait for the best compression
            return squeezed(name, contents[name], quickly=True)
        return (squeezed if len(contents[name]) > _LARGE and name not in plain else compressed)(name, contents[name])

    with ThreadPoolExecutor(2) as pool:
        assets = list(pool.map(asset, contents))
    fonts = styles.text_fonts(article.html) + styles.formula_fonts()
    page = Page(lesson, article, bundles["main.mjs"], bundles["main.css"], fonts, assets, notices.notices(packages))
    # The service worker fills this in from the assets that it has saved, to give the single file with no network.
    outline = compressed("outline", page.as_single_file(lambda asset: f"\0{asset.path}\0").encode())
    published = [*assets, *page.font_assets, outline]
    return (
        article.courses.files
        | {asset.path: asset.content for asset in published}
        | {
            ".nojekyll": b"",
            "licences.txt": page.notices.encode(),
            "descent.html": page.as_single_file().encode(),
            "index.html": page.for_site().encode(),
            "offline.js": _service_worker(bundles["service-worker.mjs"], page.version, published, outline),
        }
    )


def _bundles(lesson: Lesson) -> tuple[dict[str, str], list[str]]:
    """Each entry's text, by the name of its file, and the npm packages that went into them."""
    entries = [*(_WEB / path for path in _ENTRIES), *sorted(_WEB.rglob(f"*{_ASSET}"))]
    job = {"entries": list(map(str, entries)), "styles": list(map(str, lesson.styles))}
    sources = [path for path in files_in(PACKAGE) if path.suffix != ".py"]
    sources += [path for path in files_in(lesson.folder) if path.suffix in _STYLING]
    key = digest(json.dumps(job), *sources)
    return tuple(cached_json("bundles", key, lambda: pins.run_script("bundle.mjs", "bundle the scripts", job)))


def _service_worker(script: str, version: str, assets: list[Asset], outline: Asset) -> bytes:
    site = {"version": version, "assets": {asset.path: asset.integrity for asset in assets}, "outline": outline.path}
    return f"const SITE = {json.dumps(site)};\n{script}".encode()
