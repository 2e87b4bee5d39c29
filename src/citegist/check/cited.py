"""Which library papers a draft's keys stand for. Its bibliography may know a paper under a key of its own."""

from collections.abc import Sequence

from citegist.drafts.bibliography import Bibliography
from citegist.graph.resolving import link_to_library
from citegist.paper import Paper, Reference
from citegist.store.database import Database


def library_ids(database: Database, references: Sequence[Reference]) -> list[str | None]:
    with database.reading():
        linked = link_to_library(database, Paper(references=tuple(references)))
    return [reference.paper for reference in linked.references]


def reference_for(bibliography: Bibliography, key: str) -> Reference:
    """A key with no entry may still be the library's own key for a paper."""
    return bibliography.find(key) or Reference(key=key)
