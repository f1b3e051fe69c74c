"""Typesets a section's questions, with their key, as static HTML. docs/sections.md gives the format."""

import re
from dataclasses import dataclass
from functools import partial
from string import ascii_uppercase
from textwrap import dedent

from explorable.markup import Html, join, tag
from explorable.site.lesson import Section
from explorable.site.prose import Block, Prose, Typesetter

_KINDS = {"choose": "Choose", "predict": "Predict, then see", "calculate": "Work it out"}
_OPTION = re.compile(r"^- ([a-z0-9-]+): (.+)$", re.MULTILINE)
_BLANK = re.compile(r"&lt;&lt;(\w+)&gt;&gt;")


@dataclass(frozen=True)
class _Pieces:
    prompt: Html
    inputs: Html
    key: Html


class Questions:
    def __init__(self, section: Section, typesetter: Typesetter) -> None:
        self._section, self._typesetter = section, typesetter
        self._asked: list[str] = []
        self.blocks: dict[str, Block] = {kind: partial(self._question, kind) for kind in _KINDS}

    def check_all_asked(self) -> None:
        if unasked := [name for name in self._section.questions if name not in self._asked]:
            raise ValueError(f"{self._section.code.name} defines the question “{unasked[0]}”, but no block asks it.")

    def _question(self, kind: str, text: str, prose: Prose, name: str) -> Html:
        label = f"{self._section.id}--{name}"
        try:
            pieces = self._pieces(kind, text, prose, name, label)
        except ValueError as error:
            raise ValueError(f"the question “{name}” {error}") from None
        self._asked.append(name)
        buttons = [tag("button", "See what happens" if kind == "predict" else "Check", type="button", data_check=True)]
        if kind == "calculate":
            buttons.append(tag("button", "New numbers", type="button", data_renew=True))
        # A checkbox, unlike <details>, lets a stylesheet show the key both without JavaScript and on paper.
        reveal = tag("label", tag("input", type="checkbox", autocomplete="off"), "Show the answer", class_="reveal")
        return tag(
            "div",
            tag("p", tag("b", f"Question {len(self._asked)}"), " ", _KINDS[kind], class_="kind", id=f"{label}--title"),
            tag("div", pieces.prompt, id=f"{label}--prompt"),
            pieces.inputs,
            tag("div", *buttons, reveal, class_="actions"),
            tag("p", role="alert"),
            tag("div", role="status", class_="feedback"),
            tag("div", pieces.key, class_="answer-key"),
            class_="question",
            role="group",
            aria_labelledby=f"{label}--title",
            data_question=f"{self._section.id}/{name}",
            data_kind=kind,
            data_source=self._section.module if kind == "calculate" else None,
        )

    def _pieces(self, kind: str, text: str, prose: Prose, name: str, label: str) -> _Pieces:
        needs, decorator = ("texts", "Calculation") if kind == "calculate" else ("claims", "MultipleChoice")
        if name in self._asked:
            raise ValueError("is asked twice.")
        if needs not in self._section.questions.get(name, {}):
            raise ValueError(f"needs a function of that name, marked @{decorator}, in {self._section.code.name}.")
        asked, _, closing = (piece.strip() for piece in text.partition("\n---\n"))
        known = self._section.questions[name][needs]
        if kind == "calculate":
            return self._calculation(asked, closing, prose, known, label)
        return self._choice(asked, closing, prose, known, label, must_link=kind == "predict")

    def _calculation(self, asked: str, working: str, prose: Prose, texts: dict[str, str], label: str) -> _Pieces:
        if not asked or "<<answer>>" not in working or "<<answer>>" in asked:
            raise ValueError("needs its text, then a line ---, then working that gives <<answer>>.")
        field = tag("input", type="text", autocomplete="off", spellcheck="false", aria_describedby=f"{label}--prompt")
        key = tag("div", self._filled(working, prose, texts), class_="closing")
        return _Pieces(self._filled(asked, prose, texts), tag("label", "Your answer", field, class_="typed"), key)

    def _filled(self, text: str, prose: Prose, texts: dict[str, str]) -> Html:
        def blank(match: re.Match[str]) -> str:
            if match[1] not in texts:
                raise ValueError(f"has no value <<{match[1]}>>. Its values are: {', '.join(texts)}.")
            return tag("span", texts[match[1]], data_given=match[1])

        html, filled = _BLANK.subn(blank, self._typesetter.paragraphs(text, prose))
        if filled != text.count("<<"):
            raise ValueError("has a <<value>> that is unclosed or inside a formula, where it could not be changed.")
        return Html(html)

    def _choice(
        self, asked: str, closing: str, prose: Prose, claims: dict[str, bool], label: str, *, must_link: bool
    ) -> _Pieces:
        prompt, *rest = _OPTION.split(asked)
        options = [(rest[k], rest[k + 1], dedent(rest[k + 2]).strip()) for k in range(0, len(rest), 3)]
        if not prompt.strip() or len(options) < 2:
            raise ValueError("needs its text, then two or more options written as “- key: words”.")
        if sorted(claims) != sorted(keys := [key for key, *_ in options]):
            raise ValueError(f"has the options {', '.join(keys)}, but its function judges {', '.join(claims)}.")
        if sum(claims.values()) != 1:
            raise ValueError(f"must have one right option, and has {sum(claims.values())}.")
        if "<<" in asked + closing:
            raise ValueError("has a <<value>>, which only a calculation can fill. Use a placeholder.")
        inputs, reasons = [], []
        for letter, (key, words, reason) in zip(ascii_uppercase, options, strict=False):
            if not reason:
                raise ValueError(f"needs an explanation, indented under the option “{key}”.")
            if must_link and not re.search(r"\]\(#[\w-]+\?", reason + closing):
                raise ValueError(f"is a prediction, so “{key}” or the closing words need a link that sets a figure.")
            radio = tag("input", type="radio", name=label, value=key, autocomplete="off")
            inputs.append(tag("label", radio, tag("b", letter), tag("span", self._typesetter.inline(words, prose))))
            heading = tag("b", f"{letter} is right." if claims[key] else f"Not {letter}.")
            explained = join([heading, " ", tag("span", self._typesetter.inline(reason, prose))])
            reasons.append(tag("p", explained, data_option=key, data_right=claims[key]))
        return _Pieces(
            self._typesetter.paragraphs(prompt, prose),
            tag("div", *inputs, role="radiogroup", aria_labelledby=f"{label}--prompt", class_="options"),
            join([*reasons, tag("div", self._typesetter.paragraphs(closing, prose), class_="closing")]),
        )
