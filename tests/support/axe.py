"""What axe finds against WCAG 2.2 AA."""

from explorable.site import development

# Axe reads every element first, even those that are not displayed, so sections that do not matter are taken out.
_RUN = """async sections => {
    const others = [...document.querySelectorAll("main section")]
        .filter(section => !section.checkVisibility() || !section.matches(sections))
        .map(section => [section, new Comment()]);
    for (const [section, place] of others) section.replaceWith(place);
    const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await axe.run(document, { runOnly: tags, resultTypes: ["violations"], preload: false });
    for (const [section, place] of others) place.replaceWith(section);
    return violations.flatMap(({ id, nodes }) =>
        nodes.slice(0, 4).map(node => `${id}: ${node.target} ${node.failureSummary}`));
}"""


def violations(page, sections="*"):
    """In a page or a frame as it stands. Of the sections on show, only those that match the selector are read."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((development.script_tools() / "axe-core" / "axe.min.js").read_text(encoding="utf-8"))
    return page.evaluate(_RUN, sections)


def violations_in_both_looks(page, sections="*"):
    """On a phone in the dark, and then in the light at the page's own size. Colour and layout do not interact."""
    found = []
    for scheme, size in (("dark", {"width": 360, "height": 720}), ("light", page.viewport_size)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size(size)
        found += [f"{scheme}: {one}" for one in violations(page, sections)]
    return found
