"""The page's fonts and colour tokens, as CSS."""

import base64
import re
from dataclasses import dataclass
from pathlib import Path

from explorable.figures.theme import COLOURS
from explorable.site import pins
from explorable.site.tools import cached_json, digest

_FACES = {"Regular": (400, "normal"), "It": (400, "italic"), "Semibold": (600, "normal")}
_ALWAYS = "".join(map(chr, range(0x20, 0x7F))) + "\u00a0‘’“”–…−×⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
_RANGES = [(0xA0, 0x17F), (0x391, 0x3C9), (0x2010, 0x2026), (0x2070, 0x2089), (0x2190, 0x2193)]
_IN_FIGURES = "".join(chr(code) for low, high in _RANGES for code in range(low, high + 1)) + "≈≠≤≥√∞∂∑€\u0304"


@dataclass(frozen=True)
class Font:
    name: str
    family: str
    weight: int
    style: str
    content: bytes

    def rule(self, address: str) -> str:
        face = f'font-family:"{self.family}";font-weight:{self.weight};font-style:{self.style}'
        return f'@font-face{{{face};font-display:block;src:url({address}) format("woff2")}}'


def text_fonts(article: str) -> list[Font]:
    """The serif sets only the article, whose characters are known. The other also sets the names in readers' tables."""
    return [*_family("Source Serif 4", "source-serif", article), *_family("Source Sans 3", "source-sans", _IN_FIGURES)]


def _family(family: str, package: str, text: str) -> list[Font]:
    names = [f"{family.replace(' ', '')}-{face}" for face in _FACES]
    paths = [str(pins.node_modules() / package / "WOFF2" / "TTF" / f"{name}.ttf.woff2") for name in names]
    job = {"paths": paths, "characters": "".join(sorted({*_ALWAYS, *text} - {"\n"}))}
    key = digest(str(job), pins.SCRIPTS / "fonts.mjs")
    subsets = cached_json("fonts", key, lambda: pins.run_script("fonts.mjs", "subset the fonts", job))
    return [
        Font(name, family, *face, base64.b64decode(content))
        for name, face, content in zip(names, _FACES.values(), subsets, strict=True)
    ]


def formula_fonts() -> list[Font]:
    fonts = []
    for path in sorted((_katex() / "fonts").glob("*.woff2")):
        family, face = path.stem.split("-")
        weight, style = 700 if "Bold" in face else 400, "italic" if "Italic" in face else "normal"
        fonts.append(Font(path.stem, family, weight, style, path.read_bytes()))
    return fonts


def formula_rules() -> str:
    """KaTeX's stylesheet, less its fonts and the selectors that only its older markup used."""
    rules = (_katex() / "katex.min.css").read_text(encoding="utf-8")
    return re.sub(r"@font-face\{[^}]*\}|\.katex \.fontsize-ensurer[^,{]*,", "", rules)


def colour_rules() -> str:
    light, dark = (
        f"color-scheme:{scheme};" + "".join(f"--{token}:{pair[k]};" for token, pair in COLOURS.items())
        for k, scheme in enumerate(("light", "dark"))
    )
    # Only a screen is ever dark, so that a handout prints in ink.
    return (
        f":root{{{light}}}@media screen{{:root[data-theme=dark]{{{dark}}}}}"
        f"@media screen and (prefers-color-scheme:dark){{:root:not([data-theme=light]){{{dark}}}}}"
    )


def _katex() -> Path:
    return pins.node_modules() / "katex" / "dist"
