"""Summaries and citation suggestions from your own papers, offline. What `__all__` names is public."""

import importlib
from typing import TYPE_CHECKING

from citegist.errors import CitegistError

if TYPE_CHECKING:
    from citegist.check.finding import Finding
    from citegist.enrich.enriching import Enrichment
    from citegist.explore.connections import Connections, Missing
    from citegist.explore.doctor import Ailment
    from citegist.explore.related import Related
    from citegist.export.exporting import Export
    from citegist.ingest.report import Failure, Report
    from citegist.library import Library
    from citegist.paper import Box, Citation, Paper, Quote, Reference, Section, Work
    from citegist.suggest.query import Answer, Query, Suggestion
    from citegist.summarize.summary import Summary, SummarySentence

__all__ = [
    "Ailment",
    "Answer",
    "Box",
    "Citation",
    "CitegistError",
    "Connections",
    "Enrichment",
    "Export",
    "Failure",
    "Finding",
    "Library",
    "Missing",
    "Paper",
    "Query",
    "Quote",
    "Reference",
    "Related",
    "Report",
    "Section",
    "Suggestion",
    "Summary",
    "SummarySentence",
    "Work",
]

_HOMES = (
    *("paper", "ingest.report", "suggest.query", "library", "summarize.summary"),
    *("check.finding", "explore.doctor", "export.exporting", "enrich.enriching"),
)


def __getattr__(name: str) -> object:
    """Imports wait until a name is used, so that `citegist --help` and worker processes start quickly."""
    for home in _HOMES if name in __all__ else ():
        if found := getattr(importlib.import_module(f"citegist.{home}"), name, None):
            return found
    raise AttributeError(f"module 'citegist' has no attribute {name!r}")
