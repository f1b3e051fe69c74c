"""Firefox and WebKit from Debian's packages, each behind the same few calls."""

import base64
import itertools
import json
import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path

import pytest
import websocket
from selenium import webdriver
from selenium.webdriver.remote.command import Command

from tests.support.chromium import apt_install

PATIENCE = 90  # seconds
WEBKIT_PACKAGES = ("webkit2gtk-driver", "xvfb")
QUIET_FIREFOX = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,",
    "browser.safebrowsing.provider.mozilla.updateURL": "",
    "media.gmp-manager.updateEnabled": False,
}


def program(names, *packages):
    def find():
        return next(filter(None, map(shutil.which, names)), None)

    if found := find() or (apt_install(*packages) and find()):
        return found
    missing = f"{names[0]} is not installed. On Debian or Ubuntu: sudo apt-get install {' '.join(packages)}"
    return pytest.fail(missing) if os.environ.get("CI") else pytest.skip(missing)


def eventually(look):
    """What `look` gives, once that is anything; or what it last gave, when patience has run out."""
    deadline = time.monotonic() + PATIENCE
    while not (seen := look()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return seen


def element(selector):
    return f"document.querySelector({json.dumps(selector)})"


class Browser:
    """What can be done with an engine's own `evaluate` and, if it has one, its `perform` of WebDriver's actions."""

    def wait(self, expression):
        assert eventually(lambda: self.evaluate(expression)), expression

    def shows(self, selector, words=""):
        """Wait until the element is displayed, with those words in it."""
        self.wait(f"(e => e?.checkVisibility() && e.innerText.includes({json.dumps(words)}))({element(selector)})")

    def click(self, selector):
        """With the mouse, on the middle of the element's first line, and so on whatever may cover that."""
        self.shows(selector)
        place = f"""(target => {{
            const {{ top, bottom }} = target.getBoundingClientRect();
            if (top < 0 || bottom > innerHeight) target.scrollIntoView({{ block: "center" }});
            const {{ x, y, width, height }} = target.getClientRects()[0];
            return {{ x: Math.round(x + width / 2), y: Math.round(y + height / 2) }};
        }})({element(selector)})"""
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.perform("pointer", [{"type": "pointerMove", **self.evaluate(place)}, *press])

    def press(self, *chords):
        """Each chord is one key, or several that are held together."""
        strokes = []
        for chord in chords:
            strokes += [{"type": "keyDown", "value": key} for key in chord]
            strokes += [{"type": "keyUp", "value": key} for key in reversed(chord)]
        self.perform("key", strokes)


class Firefox(Browser):
    """Speaks WebDriver BiDi, which Firefox has built in, so no driver has to be installed."""

    def __init__(self, address):
        self.socket = websocket.create_connection(f"{address}/session", suppress_origin=True, timeout=PATIENCE)
        self.ids = itertools.count()
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]
        self.resize(1280, 900)

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        answer = json.loads(self.socket.recv())
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, address):
        self.send("browsingContext.navigate", context=self.context, url=address, wait="complete")

    def resize(self, width, height):
        self.send("browsingContext.setViewport", context=self.context, viewport={"width": width, "height": height})

    def _result(self, expression):
        answer = self.send(
            "script.evaluate", expression=expression, target={"context": self.context}, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return answer["result"]

    def evaluate(self, expression):
        return json.loads(self._result(f"Promise.resolve({expression}).then(JSON.stringify)").get("value", "null"))

    def perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])

    def choose_file(self, selector, path):
        self.send("input.setFiles", context=self.context, element=self._result(element(selector)), files=[str(path)])

    def screenshot(self):
        return base64.b64decode(self.send("browsingContext.captureScreenshot", context=self.context)["data"])


class WebKit(Browser):
    """Under WebDriver, where its window is always a private one."""

    def __init__(self, driver):
        self.driver, self.open, self.screenshot = driver, driver.get, driver.get_screenshot_as_png
        self.resize(1280, 900)

    def resize(self, width, height):
        self.driver.set_window_size(width, height + self.evaluate("outerHeight - innerHeight"))

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def perform(self, device, actions):
        self.driver.execute(Command.W3C_ACTIONS, {"actions": [{"type": device, "id": device, "actions": actions}]})

    def choose_file(self, selector, path):
        self.driver.find_element("css selector", selector).send_keys(str(path))


class InspectedWebKit(Browser):
    """An ordinary window, which keeps its profile. Its inspector can run scripts, but has no mouse or keyboard."""

    def __init__(self, inspector):
        def lists_the_page():
            with suppress(OSError), closing(HTTPConnection(inspector)) as listing:
                listing.request("GET", "/")
                return b'"targeturl">http' in listing.getresponse().read()

        assert eventually(lists_the_page)  # first, since WebKit quits if it is asked for a page that it lacks
        self.socket = websocket.create_connection(f"ws://{inspector}/socket/1/1/WebPage", timeout=PATIENCE)
        self.page = self._heard()["targetInfo"]["targetId"]

    def _heard(self):
        return json.loads(self.socket.recv()).get("params", {})

    def evaluate(self, expression):
        asking = {"id": 1, "method": "Runtime.evaluate", "params": {"expression": expression, "returnByValue": True}}
        wrapped = {"targetId": self.page, "message": json.dumps(asking)}
        self.socket.send(json.dumps({"id": 1, "method": "Target.sendMessageToTarget", "params": wrapped}))
        while "id" not in (answer := json.loads(self._heard().get("message", "{}"))):
            pass
        assert not answer["result"].get("wasThrown"), answer
        return answer["result"]["result"].get("value")


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def firefox(profile, address):
    preferences = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in QUIET_FIREFOX.items())
    (profile / "user.js").write_text("".join(preferences))
    command = [program(("firefox-esr", "firefox"), "firefox-esr"), "--headless", "--profile", profile]
    with running([*command, "--remote-debugging-port=0"], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        browser = Firefox(next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line))))
        browser.open(address)
        yield browser


@contextmanager
def _desktop(profile):
    """WebKit's browser, and an environment for it: a screen of its own, and a home in the profile."""
    xvfb = program(("Xvfb",), *WEBKIT_PACKAGES)
    program(("WebKitWebDriver",), *WEBKIT_PACKAGES)
    with running([xvfb, "-displayfd", "1", "-screen", "0", "1400x1000x24"], stdout=subprocess.PIPE) as screen:
        home = {f"XDG_{kind}_HOME": str(profile) for kind in ("CACHE", "CONFIG", "DATA")}
        environment = os.environ | home | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        yield str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))), environment


@contextmanager
def webkit(profile, address):
    with _desktop(profile) as (browser, environment):
        options = webdriver.WebKitGTKOptions()
        options.binary_location = browser
        options.add_argument("--automation")
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(options, service) as session:
            browser = WebKit(session)
            browser.open(address)
            yield browser


@contextmanager
def inspected_webkit(profile, address):
    with socket.create_server(("127.0.0.1", 0)) as free:
        inspector = f"127.0.0.1:{free.getsockname()[1]}"
    with (
        _desktop(profile) as (browser, environment),
        running([browser, address], env=environment | {"WEBKIT_INSPECTOR_HTTP_SERVER": inspector}),
    ):
        yield InspectedWebKit(inspector)
