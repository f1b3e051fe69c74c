import shutil
import sys

import pytest

from tests.support.hosts import Host
from tests.support.project import copy_project, run
from tests.support.reader import PATIENCE

SAVED = "navigator.serviceWorker.controller?.state === 'activated'"
IMAGE_KEPT = """async () => {
    const name = (await caches.keys()).find(name => name.includes("image"));
    return name && (await (await caches.open(name)).keys()).length === 4; // every part of it
}"""


def wait_until(reader, script):
    """Playwright's own wait takes any promise for true."""
    for _ in range(PATIENCE // 100):
        if reader.page.evaluate(script):
            return
        reader.page.wait_for_timeout(100)
    pytest.fail(f"This never came true: {script}")


def test_the_single_file_works_alone_from_any_folder(new_reader, site, tmp_path):
    path = tmp_path / "my lectures #1" / "week 3 é.html"
    path.parent.mkdir()
    shutil.copy(site / "descent.html", path)
    reader = new_reader(path.as_uri(), offline=True)
    assert reader.open("dashboard").type("rate", 0.05).value("passes") == 194
    assert reader.go("housing").value("best-loss") == pytest.approx(0.519227, abs=1e-6)


def test_after_one_visit_any_deep_link_opens_with_the_server_stopped(new_reader, host):
    reader = new_reader(host.address, service_workers="allow")
    reader.open()
    wait_until(reader, SAVED)
    host.stop()
    reader.context.new_cdp_session(reader.page).send("Network.clearBrowserCache")
    assert reader.open("housing").value("best-loss") == pytest.approx(0.519227, abs=1e-6)
    reader.page.goto(f"{host.address}index.html?from=mail#dashboard?rate=0.05")
    assert reader.figure("dashboard").value("passes") == 194
    reader.page.get_by_role("link", name="Contents").click()
    with reader.page.expect_download() as saved:
        reader.page.get_by_role("link", name="Offline copy").click()
    assert saved.value.path().read_bytes() == (host.folder / "descent.html").read_bytes()


def test_a_new_deployment_arrives_whole_at_the_next_visit(new_reader, site, tmp_path):
    project = copy_project(tmp_path / "project")
    shutil.copytree(site, tmp_path / "live")
    host = Host(tmp_path / "live")
    reader = new_reader(host.address, service_workers="allow")
    reader.open()
    wait_until(reader, SAVED)
    source = project / "pages/p3_whole_walk/dashboard.py"
    source.write_text(source.read_text(encoding="utf-8").replace("Rate(0.02,", "Rate(0.05,"), encoding="utf-8")
    assert run(sys.executable, "build.py", "--out", tmp_path / "live", folder=project).returncode == 0

    assert reader.go("dashboard?").value("passes") == 477  # the open page is wholly the old one
    dashboard = reader.open("dashboard")
    assert (dashboard.twin("rate").get_attribute("value"), dashboard.click("Reset").value("passes")) == ("0.05", 194)
    host.stop()


def test_a_withdrawn_lesson_goes_but_one_whose_host_is_down_stays(new_reader, host):
    reader = new_reader(host.address, service_workers="allow")
    for status in (401, 403, 404, 410):
        host.status = None
        reader.page.goto(host.address)
        wait_until(reader, SAVED)
        host.status = 503
        assert reader.page.reload().status == 200
        host.status = status
        assert reader.page.reload().status == status
        host.status = 503
        assert reader.page.reload().status == 503
    reader.page.close()  # so that the browser has logged all of those refusals
    reader.errors.clear()


def starts_afresh(reader):
    """Whether the next visit has to fetch what a memory image would hold. Either way it must work."""
    wait_until(reader, IMAGE_KEPT)
    reader.requests.clear()
    assert reader.open("dashboard?rate=0.05").value("passes") == 194
    return any("/start." in url for url in reader.requests)


def test_a_return_visit_restores_python_and_survives_a_damaged_image(reader):
    reader.open()
    assert not starts_afresh(reader)
    # A restored Python can still link more of NumPy, as the figures that need its random numbers do.
    for name in reader.figure_names():
        reader.figure(name)
    assert not any("/start." in url for url in reader.requests)
    reader.page.evaluate("""async () => {
        const store = await caches.open((await caches.keys()).find(name => name.includes("image")));
        await store.put((await store.keys())[0], new Response(new Uint8Array(4096)));
    }""")
    assert starts_afresh(reader)
    assert not starts_afresh(reader)


# Has the first Python of a visit go wrong only once it is given work, as an image from another engine does.
SPOILT = """const spoil = JSON.parse(localStorage.spoil ?? "null");
    localStorage.removeItem("spoil");
    const post = Worker.prototype.postMessage;
    let first;
    Worker.prototype.postMessage = function (message, ...rest) {
        first ??= this;
        if (!spoil || this !== first || !message.request) return post.call(this, message, ...rest);
        this.addEventListener("message", ({ data }) => data.ready && this.onmessage({ data: spoil }));
    }"""


def test_an_image_is_not_used_by_another_engine_or_after_any_failure(reader):
    reader.context.add_init_script(f"if (location.host) {{ {SPOILT} }}")
    reader.open()
    for failure in ({"died": "null function"}, {"reply": '{"failure": "SystemError"}'}):
        reader.page.evaluate("failure => { localStorage.spoil = JSON.stringify(failure) }", failure)
        assert starts_afresh(reader)
    assert not starts_afresh(reader)
    reader.context.add_init_script("Object.defineProperty(navigator, 'userAgent', { value: 'The next version' })")
    assert starts_afresh(reader)
