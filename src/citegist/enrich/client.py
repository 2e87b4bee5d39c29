"""Requests to OpenAlex: slowed down when it asks, and stopped when it will not answer today."""

import logging
import re
from collections.abc import Iterator
from importlib.metadata import version
from time import sleep
from typing import TypeVar
from urllib.parse import quote

import httpx
import msgspec

from citegist.enrich.works import Listed
from citegist.errors import CitegistError, InvalidArgument

T = TypeVar("T")

PAGE_SIZE = 100
_SEARCH_HITS = 10
_WAITS_SECONDS = (1, 2, 4, 8, 16)
_LONGEST_WAIT_SECONDS = 60
_MAX_REDIRECTS = 5
_MAX_PAGES = 10


class Stopped(CitegistError):
    """No further request is of use now."""


class Refused(CitegistError):
    """OpenAlex cannot make sense of one request. Others may work."""


class _Meta(msgspec.Struct):
    count: int | None = None
    next_cursor: str | None = None


class _Page(msgspec.Struct):
    results: list[Listed]
    meta: _Meta | None = None


def _hide_key(record: logging.LogRecord) -> bool:
    record.msg, record.args = re.sub(r"api_key=[^&\s]*", "api_key=...", record.getMessage()), ()
    return True


# httpx logs each address, and OpenAlex wants the key in the address.
logging.getLogger("httpx").addFilter(_hide_key)


class Client:
    """One request at a time, which is far below the limit of 100 a second."""

    def __init__(self, address: str, api_key: str | None) -> None:
        self.requests = 0
        self._key = {"api_key": api_key} if api_key else {}
        try:
            self._http = httpx.Client(
                base_url=address, timeout=30, headers={"User-Agent": f"citegist/{version('citegist')}"}
            )
        except httpx.InvalidURL as error:
            raise InvalidArgument(f"{address} is not a web address.") from error

    def one(self, name: str, select: str) -> Listed | None:
        """By "W123" or "doi:10.1234/abcd". This costs nothing, and finds a work that was merged into another."""
        return self._get(f"works/{quote(name, safe=':/')}", {"select": select}, Listed)

    def any_of(self, attribute: str, values: list[str], select: str) -> Iterator[Listed]:
        """Several works may have one DOI, so even 100 values can run over a page."""
        query = {"filter": f"{attribute}:{'|'.join(values)}", "select": select, "per_page": str(PAGE_SIZE)}
        cursor, seen = "*", 0
        for _ in range(_MAX_PAGES):
            page = self._get("works", query | {"cursor": cursor}, _Page) or _Page([])
            yield from page.results
            seen += len(page.results)
            meta = page.meta or _Meta()
            # The last page has a cursor too, and following it would cost a call.
            if not (page.results and meta.next_cursor) or seen == meta.count:
                return
            cursor = meta.next_cursor

    def search(self, words: str, select: str) -> list[Listed]:
        page = self._get("works", {"search": words, "select": select, "per_page": str(_SEARCH_HITS)}, _Page)
        return page.results if page else []

    def close(self) -> None:
        self._http.close()

    def _get(self, path: str, query: dict[str, str], shape: type[T]) -> T | None:
        response = self._patiently(path, query)
        for _ in range(_MAX_REDIRECTS):
            if not response.next_request:
                break
            # Only the path is followed: the key goes to no other host, and a redirect may drop the query.
            moved = response.next_request.url.raw_path.decode().partition("?")[0]
            response = self._patiently(f"works{moved.partition('/works')[2]}", query)
        if response.status_code == 404 and shape is Listed:
            return None
        if response.status_code in (400, 414):
            raise Refused(f"OpenAlex refused the request (HTTP {response.status_code})")
        if response.status_code == 401:
            raise Stopped("OpenAlex wants a valid API key. Free ones are at openalex.org/settings/api.")
        if response.status_code != 200:
            raise Stopped(f"OpenAlex answered with HTTP {response.status_code}.")
        try:
            return msgspec.json.decode(response.content, type=shape)
        except msgspec.ValidationError as error:
            raise Refused(f"OpenAlex's answer has an unknown form ({error})") from error
        except msgspec.DecodeError as error:
            raise Stopped("The answer is not JSON. Is a proxy or a sign-in page in the way?") from error

    def _patiently(self, path: str, query: dict[str, str]) -> httpx.Response:
        for wait in (*_WAITS_SECONDS, None):
            self.requests += 1
            asked = 0.0
            try:
                response = self._http.get(path, params=query | self._key)
            except httpx.RequestError as error:
                # Its message may quote the address, and so the key.
                cause = f"Cannot reach OpenAlex ({type(error).__name__}). Check the network."
            else:
                status = response.status_code
                if status not in (403, 429) and status < 500:
                    return response
                asked = _number(response, "Retry-After") or 0
                cause = self._budget_is_spent(response) if status == 429 else f"OpenAlex keeps answering HTTP {status}."
                if asked > _LONGEST_WAIT_SECONDS or (status == 429 and _number(response, "X-RateLimit-Remaining") == 0):
                    break
            if wait:
                sleep(max(wait, asked))
        raise Stopped(cause)

    def _budget_is_spent(self, response: httpx.Response) -> str:
        seconds = _number(response, "X-RateLimit-Reset")
        when = f", in about {max(1, round(seconds / 3600))} h" if seconds else ""
        advice = "" if self._key else " A free key in $OPENALEX_API_KEY gives ten times as much."
        return f"Today's OpenAlex budget is spent. It renews at midnight UTC{when}.{advice}"


def _number(response: httpx.Response, header: str) -> float | None:
    value = response.headers.get(header, "")
    return float(value) if re.fullmatch(r"\d{1,9}(?:\.\d+)?", value) else None
