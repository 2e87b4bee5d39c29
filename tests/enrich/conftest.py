"""A stand-in for OpenAlex on the loopback interface, which behaves as its documentation says."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest


class OpenAlex:
    def __init__(self):
        self.works = []
        self.merged = {}
        self.credits = 1000
        self.failures = []
        self.requests = []
        self.waits = []

    def add(self, number, title, *, doi=None, abstract=None, venue="Urban Climate", cites=(), **fields):
        index = {}
        for at, word in enumerate((abstract or "").split()):
            index.setdefault(word, []).append(at)
        work = {
            "id": f"https://openalex.org/W{number}",
            "doi": doi and f"https://doi.org/{doi}",
            "title": title,
            "publication_year": 2020,
            "type": "article",
            "authorships": [{"author": {"display_name": "Ana Lee"}}],
            "primary_location": {"source": venue and {"display_name": venue, "type": "journal"}},
            "biblio": {"volume": "3", "issue": None, "first_page": None, "last_page": None},
            "abstract_inverted_index": index or None,
            "referenced_works": [f"https://openalex.org/W{cited}" for cited in cites],
        }
        self.works.append(work | fields)

    def answer(self, address):
        path, query = unquote(urlsplit(address).path), dict(parse_qsl(urlsplit(address).query))
        self.requests.append((path, query))
        name = path.removeprefix("/works").removeprefix("/")
        cost = 0 if name else 10 if "search" in query else 1
        if self.failures:
            return *self.failures.pop(0), {"error": "Try later"}
        if cost > self.credits:
            return 429, {"X-RateLimit-Remaining": self.credits, "X-RateLimit-Reset": 7200}, {"error": "Rate limit"}
        self.credits -= cost
        if name in self.merged:
            return 301, {"Location": f"/works/{self.merged[name]}"}, {}
        if name:
            found = [work for work in self.works if name in self._names(work)]
            return (200, {}, self._selected(found[0], query)) if found else (404, {}, {"error": "Not found"})
        attribute, _, values = query.get("filter", ":").partition(":")
        size = int(query.get("per_page", 25))
        if values.count("|") >= 100 or "," in values or size > 100 or len(address) > 4094:
            return 400, {}, {"error": "Invalid filter"}
        names = {f"doi:{value}" if attribute == "doi" else value for value in values.split("|")}
        words = query.get("search", "").split()
        found = [
            work
            for work in self.works
            if names & self._names(work) or (words and all(word in (work["title"] or "").lower() for word in words))
        ]
        start = int(query.get("cursor", "*").replace("*", "0"))
        page = [self._selected(work, query) for work in found[start : start + size]]
        return (
            200,
            {},
            {"meta": {"count": len(found), "next_cursor": str(start + size) if page else None}, "results": page},
        )

    @staticmethod
    def _names(work):
        return {work["id"].rpartition("/")[2], (work["doi"] or "none").replace("https://doi.org/", "doi:")}

    @staticmethod
    def _selected(work, query):
        return {name: work[name] for name in query["select"].split(",")}


@pytest.fixture(autouse=True)
def openalex(monkeypatch):
    service = OpenAlex()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            status, headers, body = service.answer(self.path)
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("CITEGIST_OPENALEX_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.delenv("OPENALEX_API_KEY", raising=False)
        monkeypatch.setattr("citegist.enrich.client.sleep", service.waits.append)
        yield service
        server.shutdown()
