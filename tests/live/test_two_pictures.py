"""The live picture takes the place of the SVG with no jump."""

import io

import numpy as np
import pytest
from PIL import Image, ImageFilter

STILL = ".picture > .still { display: block !important } .picture > :not(.still) { visibility: hidden }"
DENSITY = 2  # device pixels to each of the page's


def softened(png):
    """Blurred by a pixel, so that what differs is where the ink lies and not how its edges are smoothed."""
    return np.asarray(Image.open(io.BytesIO(png)).convert("L").filter(ImageFilter.GaussianBlur(DENSITY)), dtype=int)


def unlike(one, other):
    return int((np.abs(one - other) > 45).sum())


@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 360)])
def test_the_two_renderers_agree(new_reader, theme, width, tmp_path):
    reader = new_reader(color_scheme=theme, viewport={"width": width, "height": 1000}, device_scale_factor=DENSITY)
    reader.open()
    for name in ("playground", "surface", "gradient", "dashboard"):
        plots = reader.figure(name).element.locator(".plots")
        plots.locator("canvas").first.wait_for(state="attached")
        reader.page.wait_for_selector(f'[data-figure="{name}"]:not([data-stale])')
        shots = {"live": plots.screenshot(), "still": plots.screenshot(style=STILL)}
        for kind, png in shots.items():
            (tmp_path / f"{name}-{kind}.png").write_bytes(png)
        live, still = map(softened, shots.values())
        assert shots["live"] != shots["still"]
        assert unlike(live, still) < 50, f"see {tmp_path}"
        assert unlike(live, np.roll(still, 2 * DENSITY, axis=0)) > 1000  # so a slip of two pixels would be seen
