"""Keeps lines drawable. Points are fractions of the frame, so the frame is the unit square."""

import numpy as np

MOST_POINTS = 1200
_LARGEST = np.finfo(float).max
_FAR = 1e150  # stands for infinity, and can still be subtracted and divided
_HOPELESS = 1e12  # between two points this far away, rounding decides whether the line meets the frame


def inside(u: np.ndarray, v: np.ndarray) -> np.ndarray:
    return np.maximum(np.abs(u - 0.5), np.abs(v - 0.5)) <= 0.5 + 1e-9


def pulled_in(points: np.ndarray, reach: float = _FAR) -> np.ndarray:
    """Rows of (u, v), with any that are beyond `reach` brought back to it in the same direction."""
    points = np.clip(points, -_LARGEST, _LARGEST)
    return points / np.maximum(np.abs(points).max(axis=1, keepdims=True) / reach, 1)


@np.errstate(all="ignore")
def clipped(u: np.ndarray, v: np.ndarray, margin: float = 0.1) -> tuple[np.ndarray, np.ndarray]:
    """The parts of a line within `margin` of the frame, with NaN between them.

    A canvas drops a whole line if one of its points is far enough away.
    """
    points = pulled_in(np.column_stack([u, v]))
    a, b = points[:-1], points[1:]
    (enters, leaves), (_, returns) = _crossings(a, b, margin), _crossings(b, a, margin)
    seen = (enters <= leaves) & (np.minimum(np.abs(a).max(axis=1), np.abs(b).max(axis=1)) < _HOPELESS)
    # Each end is measured from the other, which is the accurate way when that other is in the frame.
    starts = np.where(returns[:, None] < 1, b + returns[:, None] * (a - b), a)
    ends = np.where(leaves[:, None] < 1, a + leaves[:, None] * (b - a), b)
    continued = np.append(seen[1:], False) & (leaves == 1)
    keep = np.column_stack([seen, seen & ~continued, seen & ~continued])
    pieces = np.stack([starts, ends, np.full_like(a, np.nan)], axis=1)[keep]
    return pieces[:, 0], pieces[:, 1]


@np.errstate(all="ignore")
def exit_point(start: tuple[float, float], end: tuple[float, float]) -> tuple[float, float]:
    """Where a step from inside the frame crosses its edge."""
    a = np.array([start])
    # A number that has been lost to overflow has no direction, so it leaves by the top, or failing that the side.
    lost = np.isnan(end)
    b = pulled_in(np.where(lost, [[start[0] if lost[1] else _FAR, _FAR]], [end]))
    u, v = np.clip(a + _crossings(a, b, 0)[1] * (b - a), 0, 1)[0]
    return float(u), float(v)


def thinned(v: np.ndarray) -> np.ndarray | slice:
    """Which points of a long line to draw: all the early ones, then the extremes of each stretch."""
    if len(v) <= MOST_POINTS:
        return slice(None)
    early, stretches = MOST_POINTS // 3, MOST_POINTS // 3
    size = -(-(len(v) - early) // stretches)
    indices = np.minimum(np.arange(early, early + size * stretches), len(v) - 1).reshape(stretches, size)
    extremes = np.sort([v[indices].argmin(axis=1), v[indices].argmax(axis=1)], axis=0)
    later = np.take_along_axis(indices, extremes.T, axis=1).ravel()
    return np.concatenate([np.arange(early), later, [len(v) - 1]])


@np.errstate(all="ignore")
def simplified(points: np.ndarray, slack: float) -> np.ndarray:
    """Rows of a line's points, less some that it would pass within `slack` of anyway. Rows of NaN stay."""
    keep = np.ones(len(points), dtype=bool)
    places = np.arange(len(points))
    for parity in (0, 1, 0, 1, 0):  # each round tries to do without every other point that is left
        left = np.flatnonzero(keep)
        trial = keep.copy()
        trial[left[1 + parity : -1 : 2]] = False
        ends = np.flatnonzero(trial)
        if len(ends) == len(left):
            continue
        stretch = np.minimum(np.searchsorted(ends, places, side="right"), len(ends) - 1) - 1
        start = points[ends[stretch]]
        chord, offset = points[ends[stretch + 1]] - start, points - start
        along = np.clip((offset * chord).sum(axis=1) / np.maximum((chord**2).sum(axis=1), 1e-300), 0, 1)
        strays = ~(np.hypot(*(offset - along[:, None] * chord).T) <= slack)
        keep = trial | keep & (np.bincount(stretch, strays)[stretch] > 0)
    return points[keep]


@np.errstate(all="ignore")
def _crossings(a: np.ndarray, b: np.ndarray, margin: float) -> tuple[np.ndarray, np.ndarray]:
    """How far along each step from a to b it enters and leaves the frame (Liang and Barsky's method)."""
    step = np.where(a == b, 1e-300, b - a)
    low, high = (-margin - a) / step, (1 + margin - a) / step
    enters, leaves = np.minimum(low, high).max(axis=1), np.maximum(low, high).min(axis=1)
    return np.maximum(enters, 0), np.minimum(leaves, 1)
