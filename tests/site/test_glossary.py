import pytest

from explorable.markup import Html
from explorable.site.glossary import Entry, Glossary, definitions

TITLES = {"down": Html("Which way is down?"), "fit": Html("Fitting")}


def glossary():
    terms = Glossary()
    terms.add(Entry(["loss", "cost"], Html("How wrong it is."), "fit"))
    terms.add(Entry(["gradient"], Html("The way up."), "down"))
    return terms


def test_uses_link_to_their_entries_and_entries_to_their_sections():
    terms = glossary()
    uses = '<strong>Losses</strong> <a><strong>loss</strong></a> <strong>very</strong> <span class="term">rate</span>'
    page = terms.finish(uses + terms.place, TITLES)
    assert page.startswith('<strong><a href="#term-loss" class="term">Losses</a></strong> <a><strong>loss</strong></a>')
    assert terms.undefined == {"rate"}
    assert '<dt>cost</dt><dd>See <a href="#term-loss"' in page
    assert "Fitting</a>.</dd>" in page and "down?</a></dd>" in page


def test_a_term_has_one_well_formed_definition():
    with pytest.raises(ValueError, match="already defined in fit"):
        glossary().add(Entry(["Cost"], Html("The price."), "down"))
    with pytest.raises(ValueError, match="each line"):
        definitions("loss: How wrong\nit is.")
