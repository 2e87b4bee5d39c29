"""OpenAlex behind the library's `lookups` table, so that nothing is asked twice and a stopped run resumes."""

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from urllib.parse import quote

import msgspec

from citegist.enrich.client import PAGE_SIZE, Client, Refused
from citegist.enrich.works import Listed, short_id
from citegist.store.database import Database

DOI, TITLE, ID = "doi", "title", "openalex"

_WHOLE = ",".join(Listed.__struct_fields__)
_AS_A_REFERENCE = _WHOLE.removesuffix(",abstract_inverted_index,referenced_works")
# An address may have about 4 KB.
_MAX_FILTER_BYTES = 3300

log = logging.getLogger(__name__)


class Answers:
    """What OpenAlex said to each DOI, title or id. That it knows none is an answer too."""

    def __init__(self, database: Database, refresh: bool) -> None:
        self._database = database
        self._refresh = refresh
        self._fresh: set[str] = set()

    def get(self, kind: str, value: str) -> list[Listed] | None:
        request = f"openalex:{kind}:{value}"
        if self._refresh and kind != ID and request not in self._fresh:
            return None
        answer = self._database.value("SELECT answer FROM lookups WHERE request = ?", request)
        return None if answer is None else msgspec.json.decode(answer, type=list[Listed])

    def put(self, kind: str, answers: Mapping[str, list[Listed]]) -> None:
        rows = {f"openalex:{kind}:{value}": msgspec.json.encode(works) for value, works in answers.items()}
        with self._database.writing():
            self._database.run_many("INSERT OR REPLACE INTO lookups VALUES (?, ?)", rows.items())
        self._fresh.update(rows)


def fetch(client: Client, answers: Answers, kind: str, values: Iterable[str]) -> None:
    """Ask for whatever has no answer yet, and store each answer as it comes."""
    wanted = [value for value in dict.fromkeys(values) if answers.get(kind, value) is None]
    select = _AS_A_REFERENCE if kind == ID else _WHOLE

    def ask(value: str) -> list[Listed]:
        if kind == TITLE:
            return client.search(value, select)
        work = client.one(f"doi:{value}" if kind == DOI else value, select)
        return [work] if work else []

    for batch in _batches(wanted) if kind != TITLE else ():
        # One odd value spoils a batch. Each is then asked for alone.
        with suppress(Refused):
            found: dict[str, list[Listed]] = {}
            for work in client.any_of(kind, batch, select):
                found.setdefault((work.paper().doi or "") if kind == DOI else short_id(work.id), []).append(work)
            answers.put(kind, found)
    _one_by_one(answers, kind, [value for value in wanted if answers.get(kind, value) is None], ask)


def _one_by_one(answers: Answers, kind: str, values: list[str], ask: Callable[[str], list[Listed]]) -> None:
    for value in values:
        try:
            answers.put(kind, {value: ask(value)})
        except Refused as refusal:
            log.warning("%s: %s.", value, refusal)


def _batches(values: list[str]) -> Iterator[list[str]]:
    """Leaves out values with a filter's own signs, and a value on its own, which is free to ask for alone."""
    batch: list[str] = []
    size = 0
    for value in (value for value in values if set(value).isdisjoint(",|+")):
        length = len(quote(f"{value}|", safe=""))
        if batch and (len(batch) == PAGE_SIZE or size + length > _MAX_FILTER_BYTES):
            yield batch
            batch, size = [], 0
        batch.append(value)
        size += length
    if len(batch) > 1:
        yield batch
