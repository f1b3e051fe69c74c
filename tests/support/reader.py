"""A reader at the built site: opens links, moves real controls and reads what the page shows."""

from playwright.sync_api import expect

PATIENCE = 60_000  # ms; generous, because tests never judge speed
expect.set_options(timeout=PATIENCE)

# A figure's state, once it is live or has failed. Playwright's own waits look only every so often.
LIVE = f"""figure => new Promise(done => {{
    const look = () => ["live", "failed"].includes(figure.dataset.state) && done(figure.dataset.state);
    new MutationObserver((_, watcher) => look() === undefined && watcher.disconnect())
        .observe(figure, {{ attributeFilter: ["data-state"] }});
    setTimeout(() => done(figure.dataset.state), {PATIENCE});
    look();
}})"""

# For each of a figure's plots, how many pixels inside its frame differ from the frame's corner.
PAINTED = """async figure => {
    const views = [...Bokeh.index].filter(view => figure.contains(view.el));
    await Promise.all(views.map(view => view.ready));
    const open = [...figure.querySelectorAll("[data-plot]:not([hidden])")];
    const counts = Object.fromEntries(open.map(plot => [plot.dataset.plot, 0]));
    for (const view of views) {
        const { x, y, width, height } = view.frame.bbox;
        const copy = Object.assign(document.createElement("canvas"), { width: width - 6, height: height - 6 });
        const context = copy.getContext("2d", { willReadFrequently: true });
        for (const layer of ["primary", "overlays"]) context.drawImage(view.canvas_view[layer].canvas, -x - 3, -y - 3);
        const pixels = new Uint32Array(context.getImageData(0, 0, copy.width, copy.height).data.buffer);
        counts[view.model.name] = pixels.reduce((count, pixel) => count + (pixel !== pixels[0]), 0);
    }
    return counts;
}"""


class Reader:
    """Collects every console error and every request that leaves the site."""

    def __init__(self, context, address):
        self.context, self.address, self.page = context, address, context.new_page()
        self.errors, self.requests = [], []
        context.set_default_timeout(PATIENCE)
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        context.on("request", lambda request: self.requests.append(request.url[:200]))

    def outside_requests(self):
        return [url for url in self.requests if not url.startswith((self.address, "data:", "blob:"))]

    def open(self, link=""):
        """Load the page afresh at a link such as "dashboard?rate=0.05", and wait for that figure."""
        self.page.goto("about:blank")
        self.page.goto(f"{self.address}#{link}" if link else self.address)
        return self.figure(link.partition("?")[0] or "playground")

    def go(self, link):
        """Edit the fragment of the open page."""
        self.page.evaluate("link => new Promise(done => { location.hash = link; setTimeout(done, 30) })", link)
        return self.figure(link.partition("?")[0])

    def figure(self, name):
        figure = Figure(self.page, name)
        figure.element.evaluate("figure => figure.scrollIntoView({block: 'nearest'})")
        return figure.live()

    def figure_names(self):
        return self.page.eval_on_selector_all("figure[data-figure]", "all => all.map(f => f.dataset.figure)")


class Figure:
    def __init__(self, page, name):
        self.page, self.name = page, name
        self.element = page.locator(f'figure[data-figure="{name}"]')

    def live(self):
        assert self.element.evaluate(LIVE) == "live", self.status
        return self

    @property
    def status(self):
        return self.element.locator(".figure-status").text_content()

    @property
    def alert(self):
        return self.element.locator("> [role=alert]").text_content()

    @property
    def note(self):
        return self.element.locator("[data-slot=note]").text_content()

    def slider(self, key):
        return self.unfolded(self.element.locator(f'input[type=range][data-setting="{key}"]'))

    def twin(self, key):
        return self.unfolded(self.element.locator(f'input[type=text][data-setting="{key}"]'))

    def button(self, name):
        return self.unfolded(self.element.get_by_role("button", name=name, exact=True, include_hidden=True))

    def unfolded(self, controls):
        """Open the menu or the further controls, if that is where these are."""
        controls.evaluate_all(
            "all => all.forEach(one => one.closest('.tool-menu, .more')?.toggleAttribute('open', true))"
        )
        return controls

    def type(self, key, text):
        self.twin(key).fill(str(text))
        self.twin(key).press("Enter")
        return self.live()

    def choose(self, key, value):
        self.unfolded(self.element.locator(f'select[data-setting="{key}"]')).select_option(value)
        return self.live()

    def click(self, name):
        self.button(name).click()
        return self.live()

    def text(self, readout):
        return self.element.locator(f'[data-readout="{readout}"]').get_attribute("data-value")

    def value(self, readout):
        return float(self.text(readout))

    def plot(self, name, script):
        """Run a function of the plot's Bokeh view, once it has painted."""
        return self.element.locator(f'[data-plot="{name}"]').evaluate(
            f"""async plot => {{
                const view = [...Bokeh.index].find(view => plot.contains(view.el));
                await view.ready;
                return ({script})(view);
            }}"""
        )
