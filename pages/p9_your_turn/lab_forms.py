"""The lab's HTML: the ways to bring a table, how it was read, and the coefficients."""

from __future__ import annotations

import numpy as np

from explorable.figures import controls
from explorable.kit import Html, counted, table, tag, written
from explorable.tables import MAX_BYTES, Assumption, Table
from explorable.tables.messages import TOO_LARGE

from .lab_choosing import Choosing
from .lab_fitting import Fitting, has_two_values
from .lab_preview import button, left_out, preview
from .lab_reading import overruling

BRING = tag(
    "div",
    tag(
        "div",
        tag("label", "Open or drop a file", for_="lab--file"),
        tag("input", type="file", id="lab--file", data_most=MAX_BYTES, data_too_large=TOO_LARGE),
        tag("small", "CSV, text or a workbook. It never leaves your browser."),
    ),
    tag(
        "div",
        tag("label", "Or paste cells, or type points", for_="lab--text"),
        tag("textarea", id="lab--text", rows=3, placeholder="1, 2\n2, 4.5\n3, 5", spellcheck="false", wrap="off"),
        tag("button", "Fit these", type="button", data_read_text=True),
    ),
    class_="lab-bring",
)


def choices(lab: Choosing) -> Html:
    """What is being fitted, and everything that the reader should know about how it was read."""
    source, fitting = lab.source, lab.fitting
    chosen, menus = fitting.selection, []
    for setting in map(lab.settings().__getitem__, ("data", "x", "y", "model")[: 3 + has_two_values(chosen.y)]):
        state = controls.state(setting, getattr(lab, setting.name), lab.span(setting), None)
        state |= lab.data_control() if setting.key == "data" else {}
        menus.append(tag("div", controls.markup("lab", setting, state), hidden=setting.key in lab.hidden))
    rows, drawn = len(chosen.y), len(fitting.drawn[1])
    summary = [
        tag("strong", f"{source.name or 'Your points'}: "),
        f"{counted(rows, 'row')} used. ",
        left_out(source.table, chosen),
        f"The plot draws {counted(drawn)} of them; the fit uses all. " if drawn < rows else None,
        "Drag any of the points. " if lab.draggable else None,
        "Anyone with this page’s link can now see them." if lab.data == "linked" else None,
    ]
    if lab.data == "mine":
        offer = button("Put these data in the link", "put_in_link")
    else:
        offer = button("Replace my data with a copy" if lab.own else "Copy to my data, to edit", "copy")
    # What is in doubt is asked in the open. The rest can be overruled in the preview.
    asked = [(assumed.doubtful, _reading(assumed, lab.how)) for assumed in source.table.assumptions]
    asked += [(assumed.doubtful, _column(assumed, source.table)) for assumed in chosen.assumptions]
    return tag(
        "div",
        tag("div", *menus, None if "data" in lab.hidden else offer, class_="lab-menus"),
        tag(
            "div",
            tag("p", *summary),
            tag("p", tag("progress", aria_label="Reading"), " Reading the table…", class_="lab-reading"),
            class_="lab-summary",
        ),
        tag(
            "div",
            *(tag("div", question, class_="lab-remark") for doubtful, question in asked if doubtful),
            *(tag("p", remark, class_="lab-remark") for remark in [*chosen.remarks, *_ties(fitting)]),
            class_="lab-remarks",
        ),
        None if "x" in lab.hidden else _features(source.table, fitting.names),
        preview(lab, [question for doubtful, question in asked if not doubtful]),
        class_="lab-choices",
    )


def coefficients(fitting: Fitting, walked: np.ndarray, now: int, answer_hidden: bool) -> Html:
    names = ("Intercept", *(f"Slope for {name}" for name in fitting.selection.features))
    exact = ["none"] * len(names) if fitting.exact is None else [written(v, 6, zeros=True) for v in fitting.exact]
    rows = [
        (name, written(value, 6, zeros=True), "hidden" if answer_hidden else best)
        for name, value, best in zip(names, walked.tolist(), exact, strict=True)
    ]
    units = "In original units" if fitting.model == "line" else "Log-odds, in original units"
    return table("Coefficients", (units, f"The walk, at pass {counted(now)}", "Exact answer"), rows)


def _ties(fitting: Fitting) -> list[str]:
    names = [f"“{fitting.names[k]}”" for k in fitting.standard.redundant_columns]
    if not names:
        return []
    return [
        f"The other features already determine {', '.join(names)}, so many sets of coefficients fit equally well. "
        "The exact answer is one of them."
    ]


def _reading(assumed: Assumption, how: str) -> Html:
    """A menu for something that was assumed of the whole file."""
    options = (
        tag("option", label, value=overruling(how, assumed.about, option), selected=option == assumed.chosen)
        for option, label in assumed.options.items()
    )
    menu = tag("label", f"{assumed.about.title()} ", tag("select", *options, data_setting="how", autocomplete="off"))
    message = tag("p", assumed.message) if assumed.doubtful and assumed.message else None
    return tag("div", message, menu, class_="lab-question", data_about=assumed.about, hidden=len(assumed.options) < 2)


def _column(assumed: Assumption, source: Table) -> Html:
    place = source.names.index(assumed.about)
    buttons = (
        button(label, "pick_mark", option == assumed.chosen, place=place, style=option)
        for option, label in assumed.options.items()
    )
    return tag("div", tag("p", assumed.message, " Which is it?"), *buttons, class_="lab-question")


def _features(source: Table, chosen: tuple[str, ...]) -> Html:
    x, *also, y = chosen
    offered = {*source.numeric, *source.worded, *also} - {x, y}
    buttons = [button(name, "toggle", name in also, place=k) for k, name in enumerate(source.names) if name in offered]
    return tag(
        "details",
        tag("summary", f"More features: {len(also)} of {len(offered)} chosen"),
        tag("div", button("Use all", "use_all", wanted=True), button("Use none", "use_all", wanted=False)),
        tag("div", *buttons, role="group", aria_label="More features"),
        class_="lab-features",
        hidden=not offered,
    )
