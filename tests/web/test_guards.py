import http.client

import pytest

from citegist.web.guards import MAX_JSON_BYTES, MAX_UPLOAD_BYTES
from citegist.web.serving import listen
from citegist.web.uploads import safe_name


def status_of(site, method, path, headers):
    """Sends the headers alone, and the path exactly as it is."""
    connection = http.client.HTTPConnection(site.base_url.host, site.base_url.port)
    try:
        connection.request(method, path, headers=headers)
        return connection.getresponse().status
    finally:
        connection.close()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_sites_can_neither_read_nor_change(site, headers):
    for method in ("GET", "DELETE"):
        assert status_of(site, method, "/api/paper?id=plain2001", headers) == 403
    assert site.json("paper", id="plain2001")["year"] == 2001


def test_the_page_itself_is_let_in(site):
    own = {"Host": "localhost:9", "Origin": "http://localhost:9", "Sec-Fetch-Site": "same-origin"}
    assert status_of(site, "GET", "/api/status", own) == 200
    assert "default-src 'self'" in site.get("/").headers["Content-Security-Policy"]


def test_size_is_limited(site):
    assert status_of(site, "POST", "/api/papers?name=a.pdf", {"Content-Length": MAX_UPLOAD_BYTES + 1}) == 413
    assert status_of(site, "POST", "/api/draft/check", {"Content-Length": MAX_JSON_BYTES + 1}) == 413
    assert status_of(site, "POST", "/api/papers?name=a.pdf", {"Transfer-Encoding": "chunked"}) == 411


def test_a_path_is_no_paper(site, examples):
    pdf = str(next((examples / "library").glob("*.pdf")))
    for route in ("paper", "summary", "page", "markers", "highlighted", "map"):
        answer = site.get(f"/api/{route}", params={"id": pdf, "number": 1, "page": 1})
        assert (answer.status_code, "has no paper with the id" in answer.text) == (404, True)
    assert site.delete("/api/paper", params={"id": pdf}).status_code == 404
    assert status_of(site, "GET", "/../app.py", {}) == 404


def test_a_drafts_names_stay_in_its_folder(site, tmp_path):
    for name in ("../out.tex", str(tmp_path / "out.tex"), "notes.exe"):
        answer = site.post("/api/draft/abstract", json={"files": {"": "Text.", name: "Text."}})
        assert answer.status_code == 400
    assert site.post("/api/draft/check", json={"files": {"": "Text."}, "token": ".."}).status_code == 400
    assert not (tmp_path / "out.tex").exists()


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("../../a.pdf", "a.pdf"),
        ("C:\\x\\a.bib", "a.bib"),
        ("nul.pdf", "_nul.pdf"),
        ("a?.pdf", "a_.pdf"),
        ("..", "file"),
    ],
)
def test_uploads_get_plain_names(name, safe):
    assert safe_name(name) == safe


def test_it_listens_on_loopback_and_names_a_taken_port(cli):
    with listen(0) as taken:
        host, port = taken.getsockname()
        outcome = cli("serve", "--port", port, "--no-browser")
    assert host == "127.0.0.1"
    assert outcome.status == 1 and f"Port {port} is taken" in outcome.err
