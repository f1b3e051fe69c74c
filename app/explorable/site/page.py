"""Wraps the article as a page: once for the site, and once as a single file. Only the source of bytes differs."""

import base64
import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from html import escape

from explorable.markup import Html, tag
from explorable.site import styles
from explorable.site.article import Article, fragment
from explorable.site.assets import Asset
from explorable.site.lesson import Lesson
from explorable.site.styles import Font
from explorable.site.tools import digest

# Text waits for its font, so those of the first screen come inside the page.
_FIRST_SCREEN = ("SourceSerif4-Regular", "SourceSerif4-Semibold", "SourceSans3-Regular", "SourceSans3-Semibold")


def _base64(asset: Asset) -> str:
    return base64.b64encode(asset.content).decode()


def _font_data(encoded: str) -> str:
    return f"data:font/woff2;base64,{encoded}"


@dataclass(frozen=True)
class Page:
    lesson: Lesson
    article: Article
    script: str
    stylesheet: str
    fonts: list[Font]
    assets: list[Asset]
    notices: str

    @cached_property
    def font_assets(self) -> list[Asset]:
        return [Asset(font.name, font.content, ".woff2") for font in self.fonts]

    @cached_property
    def version(self) -> str:
        """Changes whenever the page or anything that it loads does."""
        paths = (asset.path for asset in self.assets + self.font_assets)
        return digest(*self._fields.values(), self.notices, *paths, fragment("page"), self.article.courses.embedded())

    @cached_property
    def _fields(self) -> dict[str, str]:
        """What the site's page and the single file have in common."""
        manifest = {asset.name: [asset.path, len(asset.content), asset.integrity] for asset in self.assets}
        title = re.sub("<[^>]*>", "", self.article.title)
        return {
            "title": title,
            "description": escape(self.lesson.description),
            "language": escape(self.lesson.language),
            "lesson": self.lesson.storage(title),
            "script_hash": Asset("", self.script.encode(), "").integrity,
            "manifest": json.dumps(manifest, separators=(",", ":")),
            "script": self.script,
            "styles": styles.colour_rules() + styles.formula_rules() + self.stylesheet,
            "article": self.article.html,
            "saved_work": fragment("saved-work"),
            "bar": fragment("bar"),
            "dialogs": fragment("dialogs"),
        }

    def for_site(self) -> str:
        fonts = [
            _font_data(_base64(asset)) if asset.name in _FIRST_SCREEN else asset.path for asset in self.font_assets
        ]
        return self._fill(fonts, "site", "")

    def as_single_file(self, inline: Callable[[Asset], str] = _base64) -> str:
        fonts = [_font_data(inline(asset)) for asset in self.font_assets]
        embedded = (
            tag("script", Html(inline(asset)), type="application/octet-stream", id=asset.path) for asset in self.assets
        )
        notices = tag("details", tag("summary", "Third-party licences"), tag("pre", self.notices))
        return self._fill(fonts, "file", self.article.courses.embedded() + "".join(embedded), notices)

    def _fill(self, fonts: list[str], source: str, embedded: str, notices: str = "") -> str:
        faces = "".join(font.rule(address) for font, address in zip(self.fonts, fonts, strict=True))
        fields = self._fields | {
            "source": source,
            "styles": faces + self._fields["styles"],
            "version": self.version,
            "notices": notices or tag("a", "Third-party licences", href="licences.txt"),
            "embedded": embedded,
        }
        return re.sub(r"\{\{(\w+)\}\}", lambda name: fields[name[1]], fragment("page"))
