"""Surfaces: their bands against the loss itself, their key, and the bowl that tilts into its map."""

import numpy as np
import pytest

from explorable.figures.theme import COLOURS, GROUND
from explorable.kit import PEOPLE, Axis, Plot, ground, relief

PROBLEM = PEOPLE.problem()
ACROSS, UP = Axis("Level (kg)", 37, 95), Axis("Slope", -9, 10.2)


def bowl(tilt, hidden=None):
    plot = Plot("")
    plot.hidden = hidden
    plot.frame(ACROSS, UP)
    plot.contours(PROBLEM, tilt=tilt)
    return plot


def by_hand(points):
    return 2 + (points[..., 0] - 66) ** 2 + 50 / 3 * (points[..., 1] - 0.6) ** 2


@pytest.mark.parametrize(
    "surface",
    [
        lambda: ground.of_bowl(PROBLEM, ACROSS, UP, rimmed=True),
        lambda: relief.traced(by_hand, ACROSS, UP, 700, 2, 97).ground,
    ],
)
def test_each_terrace_is_at_the_height_of_the_loss_along_it(surface):
    found = surface()
    for height, (u, v) in list(zip(found.heights, found.outlines, strict=True))[:-3]:
        losses = by_hand(np.column_stack([ACROSS.place(u), UP.place(v)]))
        assert losses == pytest.approx(found.floor + height * (found.top - found.floor), rel=0.02)


def test_the_key_gives_the_floor_unless_the_answer_is_hidden():
    assert "loss 2" in [label.text for label in bowl(0).finish().labels]
    assert [label.text for label in bowl(0, hidden="answer").finish().labels] == ["low loss", "high"]


@pytest.mark.parametrize(("narrowest", "low"), [(220, "loss 165,156"), (220, "loss 1.2×10⁻¹⁰"), (110, "loss 1234")])
def test_the_key_has_room_for_long_numbers(narrowest, low):
    plot = Plot("")
    plot.narrowest = narrowest
    plot.frame(ACROSS, UP)
    plot.key(GROUND, low, "3.1×10⁶")
    assert [label.text for label in plot.finish().labels] == [low, "3.1×10⁶"]


def test_a_tilted_bowl_holds_worse_lines_higher_and_a_flat_one_is_the_map():
    def heights(tilt):
        plot = bowl(tilt)
        plot.points("", [66, 56, 46], [0.6] * 3)
        return [mark.v for mark in plot.finish().marks[-3:]]

    assert heights(0) == pytest.approx([0.5] * 3)
    bottom, near, far = heights(40)
    assert far - bottom == pytest.approx(4 * (near - bottom)) and near > bottom


@pytest.mark.parametrize("tilt", [0, 20, 50])
def test_a_handle_on_the_bowl_goes_where_it_is_dropped(tilt):
    plot, given = bowl(tilt), []
    for point in [(55, 3), (75, 1), (66, 5)]:
        plot.handle("", *point, lambda x, y: given.append((x, y)))
        plot.moves[-1](*plot.finish().handles[-1][1:])
        assert given[-1] == pytest.approx(point, abs=0.21)
    plot.tilter(tilt, given.append)
    plot.moves[-1](*plot.finish().handles[-1][1:])
    assert given[-1] == tilt


def luminance(colour):
    parts = np.frombuffer(bytes.fromhex(colour[1:]), np.uint8) / 255
    return np.where(parts < 0.04045, parts / 12.92, ((parts + 0.055) / 1.055) ** 2.4) @ [0.2126, 0.7152, 0.0722] + 0.05


@pytest.mark.parametrize("theme", [0, 1])
def test_the_walk_and_its_arrows_stand_out_on_every_band(theme):
    for token in ("ink", "uphill", "downhill"):
        for band in GROUND:
            darker, lighter = sorted(luminance(COLOURS[one][theme]) for one in (token, band))
            assert lighter / darker >= 3, (token, band)


def two_hills(points):
    """A high hill in front, and a low one behind it."""
    x, y = points[..., 0], points[..., 1]
    return np.exp(-40 * ((x - 0.35) ** 2 + (y - 0.3) ** 2)) + 0.3 * np.exp(-40 * ((x - 0.8) ** 2 + (y - 0.8) ** 2))


def block(tilt):
    plot = Plot("", aspect=1)
    plot.frame(Axis("East", 0, 1), Axis("North", 0, 1))
    plot.landscape(two_hills, top=1, tilt=tilt)
    return plot


@pytest.mark.parametrize("tilt", [1, 20, 50])
def test_a_block_stays_in_its_frame_and_a_handle_on_it_goes_where_it_is_dropped(tilt):
    plot, given = block(tilt), []
    for area in plot.finish().areas:
        assert np.nanmax(np.abs(np.array([area.u, area.v]) - 0.5), initial=0) < 0.51
    for point in [(0.1, 0.1), (0.33, 0.2), (0.8, 0.75), (0.1, 0.9)]:
        plot.handle("", *point, lambda x, y: given.append((x, y)))
        plot.moves[-1](*plot.finish().handles[-1][1:])
        assert given[-1] == pytest.approx(point, abs=0.011)


def test_a_hill_hides_only_the_ground_behind_it():
    x, y = np.array([[0.3, 0.15], [0.35, 0.3], [0.47, 0.55], [0.9, 0.55]]).T
    assert np.isnan(block(50).in_sight(x, y)[0]).tolist() == [False, False, True, False]
    assert not np.isnan(block(5).in_sight(x, y)[0]).any()
