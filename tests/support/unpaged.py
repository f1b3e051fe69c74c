"""A figure without a page: the same requests, answered by the same Python, under Node."""

import re
from html import unescape


class Unpaged:
    def __init__(self, python, module):
        self.python, self.module, self.view, self.alert = python, module, {}, ""

    def ask(self, kind, **arguments):
        reply = self.python.call("explorable.site.inside.sections.ask", self.module, kind, arguments)
        assert "failure" not in reply, reply["traceback"]
        return reply

    def send(self, kind, **arguments):
        self.alert = self.ask(kind, **arguments).get("alert", "")
        self.view = self.python.call("tests.support.peek.view", self.module)
        return self

    def open(self, query):
        return self.send("open", query=query)

    def set(self, key, text):
        return self.send("set", key=key, text=str(text))

    def act(self, name, **arguments):
        return self.send("act", name=name, **arguments)

    def text(self, readout):
        """A readout's unrounded value, as text."""
        everything = "".join(self.view["slots"].values())
        return unescape(re.search(f'data-readout="{readout}"[^>]*data-value="([^"]*)"', everything)[1])

    def value(self, readout):
        return float(self.text(readout))

    def words(self, slot="note"):
        return unescape(re.sub("<[^>]*>", " ", self.view["slots"][slot])).strip()

    def plot(self, name):
        """{"x": range, "y": range, "layers": {name: [xs, ys]}, "drawn": {kind of glyph: columns}}."""
        return self.python.call("tests.support.peek.plot", self.module, name)
