import io
import re
from xml.etree import ElementTree

import pytest
from PIL import Image
from pypdf import PdfReader

from tests.test_takeaways import printed


def download(figure, name):
    figure.button("Download").click()
    with figure.page.expect_download() as saved:
        figure.page.locator("#downloads").get_by_role("button", name=name).first.click()
    figure.page.keyboard.press("Escape")
    return saved.value.path().read_bytes()


def test_a_plot_saves_as_svg_and_png_in_its_light_colours(new_reader):
    dashboard = new_reader(color_scheme="dark").open("dashboard")
    svg = ElementTree.fromstring(download(dashboard, "SVG: The trail on the surface"))
    assert {"The trail on the surface", "Level (kg)"} <= {text.text for text in svg.findall(".//{*}text")}
    assert len(svg.findall(".//{*}path")) > 10
    assert re.search(r"Source Sans 3.*data:.*base64,.{9000}", svg.find("{*}style").text, re.S)
    picture = Image.open(io.BytesIO(download(dashboard, "PNG: The trail on the surface"))).convert("RGB")
    assert picture.width >= 1200
    assert (0x06, 0x7A, 0x7A) in {colour for _, colour in picture.getcolors(10**6)}


@pytest.mark.parametrize("link", ["dashboard?rate=0.055&passes=12", "housing?inputs=standardised&rate=0.1&passes=30"])
def test_a_saved_script_and_csv_give_the_pages_numbers(reader, link):
    figure = reader.open(link)
    name = "standardised inputs" if "housing" in link else "centred inputs"
    script = download(figure, re.compile(f"script.*{name}")).decode()
    assert float(printed(script)["loss"]) == pytest.approx(figure.value("loss"))
    header, *rows = download(figure, re.compile(f"CSV.*{name}")).decode().splitlines()
    assert float(rows[-1].split(",")[header.split(",").index("loss")]) == figure.value("loss")


def test_the_handout_has_every_plot_though_none_was_scrolled_to(reader):
    reader.open()
    reader.page.emulate_media(media="print")
    drawn = reader.page.locator(".plot:visible").evaluate_all(
        "plots => plots.map(plot => [...plot.querySelectorAll('path')].filter(path => path.checkVisibility()).length)"
    )
    pages = PdfReader(io.BytesIO(reader.page.pdf(format="A4"))).pages
    assert len(drawn) > 50 and min(drawn) > 0
    text = "".join(page.extract_text() for page in pages)
    assert text.count("Level (kg)") >= 8
    assert "Copy link" not in text
