import pytest

from explorable.site.prose import Typesetter


def test_a_picture_is_put_inside_the_page(tmp_path):
    (tmp_path / "a hill.svg").write_text("<svg/>")
    body = Typesetter().typeset('![A "hill"](<a hill.svg>)', {}, tmp_path).body
    assert '<img src="data:image/svg+xml;base64,PHN2Zy8+" alt="A &quot;hill&quot;"' in body


@pytest.mark.parametrize("name", ["gone.png", "notes.txt", "https://example.invalid/hill.png"])
def test_a_picture_that_would_not_show_is_refused(tmp_path, name):
    (tmp_path / "notes.txt").touch()
    with pytest.raises(ValueError, match=f"no picture {name}"):
        Typesetter().typeset(f"![A hill]({name})", {}, tmp_path)
