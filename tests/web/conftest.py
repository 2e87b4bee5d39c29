import shutil
import threading
import time
from contextlib import contextmanager

import httpx
import pytest
from support import citing, paper, write_jsonl

from citegist import Library
from citegist.web.desk import Desk
from citegist.web.serving import listen, server_for

HTML_TITLE = '<img src=x onerror="window.broken=1"> <b>Bold</b> claims'
CHROMIUM_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
PATIENCE_SECONDS = 120


class Site(httpx.Client):
    def json(self, path, **parameters):
        return self.get(f"/api/{path}", params=parameters).raise_for_status().json()

    def send_json(self, path, body, **parameters):
        return self.post(f"/api/{path}", json=body, params=parameters).raise_for_status().json()

    def upload(self, path, name, content, **parameters):
        return self.post(f"/api/{path}", params={"name": name, **parameters}, content=content)

    def status_when(self, is_reached=lambda status: not status["waiting"]):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_reached(status := self.json("status")):
            assert time.monotonic() < deadline, status
            time.sleep(0.05)
        return status


@contextmanager
def serving(folder):
    with listen(0) as listener, Desk(folder) as desk:
        server = server_for(desk)
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            url = f"http://127.0.0.1:{listener.getsockname()[1]}"
            with Site(base_url=url, trust_env=False, timeout=PATIENCE_SECONDS) as client:
                client.desk = desk
                yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def html_title():
    return HTML_TITLE


@pytest.fixture(scope="session")
def site(tmp_path_factory, examples):
    """The examples, and two papers that have no PDF. For tests that leave the library as it is."""
    folder = tmp_path_factory.mktemp("site")
    sentence = "We show that 𝜋 <script>window.broken=1</script> fountains cool a square at noon [1]."
    marked = citing("10.5555/html", HTML_TITLE, sentence, "plain2001", authors=["<i>Evil</i>, Eve"], year=2024)
    marked["citations"][0] |= {"start": len(sentence) - 4, "end": len(sentence) - 1}
    plain = paper("plain2001", "Fountains of Rome", "We measured the spray of forty fountains in Rome.", year=2001)
    with Library(folder / "library") as library:
        assert not library.add(examples / "library", write_jsonl(folder / "more.jsonl", [marked, plain])).failures
    with serving(folder / "library") as client:
        yield client


@pytest.fixture
def empty_site(tmp_path):
    with serving(tmp_path / "library") as client:
        yield client


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not on PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture
def visit(browser):
    """Opens a view. The test fails if a script does, if markup runs, or if anything is loaded from elsewhere."""
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
    page.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))

    def go(site, view):
        page.goto(f"{str(site.base_url).rstrip('/')}/#/{view}")
        return page

    yield go
    assert page.evaluate("window.broken") is None
    context.close()
    assert not faults
