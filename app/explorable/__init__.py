"""The interactive lesson: its figures, its runtime in the browser and the build that makes the site.

`figure` and `show` give Panel components, for a notebook or `panel serve`. Nothing else needs Panel.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from explorable import lesson

if TYPE_CHECKING:
    from descent import Run
    from explorable.live.component.figure import LiveFigure

__all__ = ["figure", "lesson", "show"]


def figure(section: str, /, **settings: Any) -> LiveFigure:
    """The figure of one of the lesson's sections, such as `figure("dashboard", rate=0.055)`."""
    from explorable.live.component.figure import live, of_section

    return live(of_section(section), settings)


def show(run: Run, /, **settings: Any) -> LiveFigure:
    """The dashboard of any run that `descent.walk` has returned."""
    from explorable.kit.run_figure import of_run
    from explorable.live.component.figure import live

    return live(of_run(run), settings)
