import pytest

from explorable.site.placeholders import fill
from explorable.site.prose import Typesetter

RESULTS = {"here": {"loss": 4017.1563, "limit": 3.4581e-5, "rows": 15480, "word": "settled"}, "four-rates": {"x": -0.5}}


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("{{loss}} {{loss:2f}} {{loss:link}}", "4017 4017.16 4017.1563"),
        ("{{limit:3}} {{limit:3down}}", "3.46×10⁻⁵ 3.45×10⁻⁵"),
        ("{{rows}} {{word}} {{four-rates.x}}", "15,480 settled −0.5"),
        (r"\frac{{{loss}}}{\sqrt{n}}", r"\frac{4017}{\sqrt{n}}"),
    ],
)
def test_results_are_written_in_the_style_asked_for(text, filled):
    assert fill(text, "here", RESULTS) == filled


@pytest.mark.parametrize("text", ["It stops at pass\n{{k}}. Then it rests.", "{{k}}) is odd", "On {{k}}. Or\n{{k}}.5"])
def test_a_number_that_begins_a_line_begins_no_list(text):
    typeset = Typesetter().typeset(fill(text, "here", {"here": {"k": 1}}), {})
    assert typeset.body == f"<p>{text.replace('{{k}}', '1')}</p>\n"


@pytest.mark.parametrize("text", ["{{los}}", "{{nowhere.loss}}", "{{loss:big}}"])
def test_an_unknown_name_or_style_is_an_error(text):
    with pytest.raises(ValueError, match="is not "):
        fill(text, "here", RESULTS)
