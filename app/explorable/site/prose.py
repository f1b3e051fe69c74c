"""Typesets Markdown: headings, formulas, tables, links, pictures and the place where a figure goes."""

import mimetypes
import re
import sys
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from explorable.markup import Html, tag
from explorable.site import pins

Block = Callable[[str, "Prose", str], str]  # turns a fenced block's text, and any name after its kind, into HTML


@dataclass
class Prose:
    """One file, once it is typeset."""

    folder: Path = Path()  # where its pictures are
    title: Html = field(default_factory=Html)
    body: Html = field(default_factory=Html)
    links: list[str] = field(default_factory=list)


class Typesetter:
    """Formulas are left as markers until `finish`, so that KaTeX starts only once."""

    def __init__(self, is_gone: Callable[[str], bool] = lambda address: False) -> None:
        """A link whose address `is_gone` is left as its text."""
        self._is_gone = is_gone
        wheels = (str(pins.wheel(name)) for name in ("markdown_it_py", "mdit_py_plugins", "mdurl"))
        sys.path[:0] = [wheel for wheel in wheels if wheel not in sys.path]
        from markdown_it import MarkdownIt
        from mdit_py_plugins.attrs import attrs_plugin
        from mdit_py_plugins.container import container_plugin
        from mdit_py_plugins.dollarmath import dollarmath_plugin

        self._formulas: dict[tuple[str, bool], int] = {}
        self._markdown = MarkdownIt("commonmark", {"typographer": True, "html": False})
        self._markdown.enable(["table", "smartquotes"]).use(dollarmath_plugin, allow_labels=False)
        self._markdown.use(attrs_plugin, spans=True).use(container_plugin, "deeper")
        renderer: Any = self._markdown.renderer
        renderer.rules.update(
            math_inline=lambda tokens, at, *_: self._formula(tokens[at].content, False),
            math_block=lambda tokens, at, *_: self.display(tokens[at].content),
            table_open=lambda *_: '<div class="scroller" tabindex="0" role="group" aria-label="Table"><table>',
            table_close=lambda *_: "</table></div>",
            container_deeper_open=self._deeper,
            container_deeper_close=lambda *_: "</details>",
            fence=self._fence,
            link_open=self._link,
            image=_picture,
        )

    def typeset(self, text: str, blocks: dict[str, Block], folder: Path = Path()) -> Prose:
        """`blocks` says what each kind of fenced block becomes. Any other kind is shown as code."""
        prose, rest = Prose(folder), text.strip()
        if rest.startswith("# "):
            heading, _, rest = rest.partition("\n")
            prose.title = self.inline(heading[2:], prose)
        prose.body = Html(self._markdown.render(rest, {"prose": prose, "blocks": blocks}))
        return prose

    def paragraphs(self, text: str, prose: Prose) -> Html:
        return Html(self._markdown.render(text, {"prose": prose, "blocks": {}}))

    def inline(self, text: str, prose: Prose) -> Html:
        return Html(self._markdown.renderInline(text.strip(), {"prose": prose}))

    def display(self, tex: str, key: bool = False) -> Html:
        return tag("div", self._formula(tex, True), class_="formula key" if key else "formula", tabindex=0)

    def finish(self, page: str, macros: dict[str, str]) -> str:
        typeset = pins.run_script("formulas.mjs", "typeset a formula", [list(self._formulas), macros])
        return re.sub(r"<!--formula (\d+)-->", lambda marker: str(typeset[int(marker[1])]), page)

    def _formula(self, tex: str, display: bool) -> Html:
        tex = re.sub(r"(?<=\d),(?=\d{3}\b)", "{,}", tex.strip())  # a thousands comma takes no space after it
        return Html(f"<!--formula {self._formulas.setdefault((tex, display), len(self._formulas))}-->")

    def _fence(self, tokens: Any, at: int, options: Any, env: dict[str, Any]) -> str:
        kind, _, name = tokens[at].info.strip().partition(" ")
        text = tokens[at].content
        if kind in env["blocks"]:
            return str(env["blocks"][kind](text, env["prose"], name.strip()))
        return self.display(text, key=True) if kind == "key" else tag("pre", tag("code", text), tabindex=0)

    def _deeper(self, tokens: Any, at: int, options: Any, env: dict[str, Any]) -> str:
        title = self.inline(tokens[at].info.strip().removeprefix("deeper"), env["prose"])
        return '<details class="deeper">' + tag("summary", tag("span", "Going deeper"), " ", title)

    def _link(self, tokens: Any, at: int, options: Any, env: dict[str, Any]) -> str:
        address = tokens[at].attrs["href"]
        env["prose"].links.append(address)
        if self._is_gone(address):
            next(token for token in tokens[at:] if token.type == "link_close").hidden = True
            return ""
        sets_figure = address.startswith("#") and "?" in address
        return tag("a", href=address, class_="sets" if sets_figure else None).removesuffix("</a>")


def _picture(tokens: Any, at: int, options: Any, env: dict[str, Any]) -> str:
    """It goes inside the page, which asks no other site for anything and must also work as one file."""
    name = unquote(tokens[at].attrs["src"])
    path, kind = env["prose"].folder / name, mimetypes.guess_type(name)[0] or ""
    if not (kind.startswith("image/") and path.is_file()):
        raise ValueError(f"there is no picture {name} in its folder.")
    address = f"data:{kind};base64,{b64encode(path.read_bytes()).decode()}"
    return tag("img", src=address, alt=tokens[at].content, style="max-width:100%")
