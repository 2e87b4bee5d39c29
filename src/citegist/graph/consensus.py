"""What several references to one work agree on. Every value is one that a reference really has."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

from citegist.paper import Paper, Reference, Work

_FIELDS = [field.name for field in fields(Work)]
_PLACE = ("venue", "volume", "issue", "pages")


def consensus(references: Sequence[Reference]) -> Paper:
    if len(references) == 1:
        return Paper(**references[0].work_fields())
    values = {name: _most_common([getattr(reference, name) for reference in references]) for name in _FIELDS}
    # A preprint's year and a journal's pages must not be mixed into a place that never was.
    placed = [reference for reference in references if reference.venue == values["venue"]]
    values |= {name: _most_common([getattr(reference, name) for reference in placed]) for name in _PLACE}
    values["year"] = _most_common([reference.year for reference in placed]) or values["year"]
    return Paper(**{name: value for name, value in values.items() if value})


def fill_gaps(paper: Paper, source: Paper) -> Paper:
    """The paper, with each field that it lacks taken from the source."""
    gaps = (name for name in (*_FIELDS, "abstract") if not getattr(paper, name))
    return replace(paper, **{name: getattr(source, name) for name in gaps})


def _most_common(values: list[Any]) -> Any:
    """Among equals the fullest, so that the order of adding plays no part."""
    counts = Counter(filter(None, values))
    return max(counts, key=lambda value: (counts[value], len(str(value)), str(value)), default=None)
