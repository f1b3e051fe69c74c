"""Finds room for a plot's labels: inside the frame, and clear of its lines and one another at every screen size."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from explorable.figures.scene import Frame, Scale

_GROWTH = (1, 1.4, 2, 2.8, 4)  # a wider screen spreads the points apart, but the text keeps its size
_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))
_LINE = 17.0  # pixels from the top of a label's backing to its foot
_MARKER = 5  # pixels round an exit's point that its arrowhead covers
_FAINT = 0.25  # a label may lie on a line that is no more opaque than this
_FIXED = {
    "under start": (0, 0),
    "under end": (1, 0),
    "over start": (0, 1),
    "over end": (1, 1),
}  # anchors that never move
_OVERHANG = 3  # pixels of padding that may be cut off by the frame

# The advance widths of Source Sans 3, in ems. Any other character is taken to be as wide as a digit.
_BY_WIDTH = {0.2: " ", 0.25: "',.:;Iijl|’", 0.3: "!()-[]f{}", 0.35: "/rt⁰¹²³⁴⁵⁶⁷⁸⁹⁻", 0.42: "*?sz", 0.46: "cvxy"}
_BY_WIDTH |= {0.55: "ACEPRSTZbdhnopquηα", 0.62: "&BDGKHNOQU", 0.72: "wM", 0.83: "%W@m…"}
_WIDTHS = {character: width for width, characters in _BY_WIDTH.items() for character in characters}


def ems(text: str) -> float:
    return sum(_WIDTHS.get(character, 0.497) for character in text)


class Label(NamedTuple):
    """Text beside a place, given as fractions of the frame. An exit's label chooses first."""

    u: float
    v: float
    text: str
    role: str
    side: str
    exit: bool = False


class Spot(NamedTuple):
    """A box of `width` by `height` pixels, whose `anchor` is `across` and `up` from the label's place."""

    label: Label
    anchor: tuple[float, float]  # fractions of the box, from its top left
    across: float
    up: float
    width: float
    height: float

    def box(self, frame_width: float, frame_height: float) -> tuple[float, float, float, float]:
        """Its left, right, bottom and top, in pixels."""
        left = self.label.u * frame_width + self.across - self.anchor[0] * self.width
        top = self.label.v * frame_height + self.up + self.anchor[1] * self.height
        return left, left + self.width, top - self.height, top


@lru_cache(maxsize=128)
def spaced(scale: Scale, width: float) -> Scale:
    """Ticks that stand side by side, thinned until their labels do not run together."""
    for every in range(1, len(scale.ticks)):
        ticks = scale.ticks[::every]
        if all(
            (b - a) * width > (ems(one) + ems(other) + 1) / 2 * _type(width) for (a, one), (b, other) in pairwise(ticks)
        ):
            return scale._replace(ticks=ticks)
    return scale


def strokes(frame: Frame) -> np.ndarray:
    """Every straight piece of the lines, and a stroke of no length for each mark, as rows u0, v0, u1, v1."""
    lines = [line for line in frame.lines if line.alpha > _FAINT]
    u = np.concatenate(
        [*(np.append(line.u, np.nan) for line in lines), [x for m in frame.marks for x in (m.u, m.u, np.nan)]]
    )
    v = np.concatenate(
        [*(np.append(line.v, np.nan) for line in lines), [y for m in frame.marks for y in (m.v, m.v, np.nan)]]
    )
    pieces = np.array([u[:-1], v[:-1], u[1:], v[1:]])
    return pieces[:, np.isfinite(pieces).all(axis=0)]


def placed(labels: Sequence[Label], width: float, height: float, lines: np.ndarray | None = None) -> list[Spot]:
    """A spot for each label that has room in a frame this small. The rest, and repeats, are dropped."""
    heads = [Spot(one, (0.5, 0.5), 0, 0, 2 * _MARKER, 2 * _MARKER) for one in labels if one.exit]
    spots: list[Spot] = []
    for label in sorted(labels, key=lambda one: (one.side not in _FIXED, not one.exit)):
        other_heads = [head for head in heads if head.label is not label]
        for spot in _clearest_first(label, lines, width, height):
            in_the_way = [other.label.text for other in spots if _meet(spot, other, width, height)]
            if label.text in in_the_way:
                break
            if not in_the_way and not any(_meet(spot, head, width, height) for head in other_heads):
                spots.append(spot)
                break
    return spots


def abreast(texts: Sequence[str], width: float) -> float:
    """The share of a frame this wide that labels need, to stand side by side."""
    return sum(ems(text) * _type(width) + 5 for text in texts) / width


def is_narrow(width: float) -> bool:
    """Whether a frame this wide is one of two that share a phone's row."""
    return width < 200


def _type(width: float) -> int:
    """Its size in pixels, as the stylesheet sets it for frames this narrow."""
    return 11 if is_narrow(width) else 13


def _clearest_first(label: Label, lines: np.ndarray | None, width: float, height: float) -> list[Spot]:
    """A label's spots, by whether a line runs through their letters on a small screen and on a large one."""
    spots, middles, sizes = _boxes(label, width, height)
    if lines is None or len(spots) < 2:
        return spots
    reach = (middles - sizes).min(axis=0), (middles + sizes).max(axis=0)
    near = ((np.maximum(lines[:2], lines[2:]) > reach[0]) & (np.minimum(lines[:2], lines[2:]) < reach[1])).all(axis=0)
    if not near.any():
        return spots
    # In units of a box's half width and height, a stroke misses it if one of three lines separates the two.
    a, b = (lines[:2, near] - middles) / sizes, (lines[2:, near] - middles) / sizes
    overlaps = ((np.minimum(a, b) < 1) & (np.maximum(a, b) > -1)).all(axis=1)
    hits = overlaps & (np.abs(a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]) <= np.abs(b - a).sum(axis=1))
    return [spots[k] for k in hits.any(axis=1).reshape(-1, 2).sum(axis=1).argsort(kind="stable").tolist()]


@lru_cache(maxsize=256)
def _boxes(label: Label, width: float, height: float) -> tuple[list[Spot], np.ndarray, np.ndarray]:
    """The spots, and the middle and half size of each one's letters on the two screens, as fractions of the frame."""
    spots, rows = list(_choices(label, width, height)), []
    for spot, growth in product(spots, (1, 2)):
        left, right, bottom, top = spot.box(width * growth, height * growth)
        rows.append([n / (2 * growth) for n in (left + right, bottom + top, right - left - 2, top - bottom - 4)])
    fractions = np.reshape(rows, (-1, 2, 2, 1)) / [[width], [height]]
    return spots, fractions[:, 0], fractions[:, 1]


def _choices(label: Label, width: float, height: float) -> Iterator[Spot]:
    """Spots inside the frame: the side asked for, then the nearest sides, then a line further off."""
    long, tall = min(ems(label.text) * _type(width) + 4, width), _LINE
    if label.side in _FIXED:
        yield Spot(label, _FIXED[label.side], 0, 2 * _FIXED[label.side][1] - 1, long, tall)
        return
    wanted = ("right" in label.side) - ("left" in label.side), ("above" in label.side) - ("below" in label.side)
    # Crossing to the far side of a sloping line is better than lying along it.
    sides = sorted(_SIDES, key=lambda s: sum((0, 1.1, 1)[abs(a - b)] for a, b in zip(s, wanted, strict=True)))
    # Text that is centred on its place slides along to stay in the frame.
    centred = (
        round(min(max(0.5, 1 - (1 - label.u) * width / long), max(label.u, 0) * width / long, 1), 3),
        round(min(max(0.5, 1 - label.v * height / tall), max(1 - label.v, 0) * height / tall, 1), 3),
    )
    for lines in range(2):
        for across, up in sides:
            if lines and not up:
                continue
            gap = 2 if across and up else 9 if across else 6
            anchor = ((1 - across) / 2 if across else centred[0], (1 + up) / 2 if up else centred[1])
            spot = Spot(label, anchor, gap * across, (gap + lines * tall) * up, long, tall)
            left, right, bottom, top = spot.box(width, height)
            if min(left, bottom, width - right, height - top) >= -_OVERHANG:
                yield spot


def _meet(one: Spot, other: Spot, width: float, height: float) -> bool:
    for growth in _GROWTH:
        a, b = one.box(width * growth, height * growth), other.box(width * growth, height * growth)
        if a[0] < b[1] and b[0] < a[1] and a[2] < b[3] - 1e-6 and b[2] < a[3] - 1e-6:
            return True
    return False
