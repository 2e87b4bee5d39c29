"""Results as the JSON that the command line and the page's API promise."""

from typing import Any

import msgspec

from citegist.paper import Paper

_ALWAYS = frozenset(
    {"id", "aliases", "title", "authors", "year", "doi", "abstract", "sections", "references", "citations"}
    | {"heading", "sentences", "text", "paper"}
)
_LISTED = ("id", "aliases", "title", "authors", "year")


def as_json(result: object) -> Any:
    """A quote's `source` is `from`, which Python cannot use as a name."""
    return _renamed(msgspec.to_builtins(result))


def paper_json(paper: Paper) -> dict[str, Any]:
    """Optional fields appear only where the source has them."""
    fields = _present(msgspec.to_builtins(paper))
    return fields | {name: list(map(_present, fields[name])) for name in ("sections", "references")}


def listing_json(paper: Paper) -> dict[str, Any]:
    return {name: getattr(paper, name) for name in _LISTED}


def _present(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value or name in _ALWAYS}


def _renamed(value: Any) -> Any:
    if isinstance(value, dict):
        return {"from" if name == "source" else name: _renamed(item) for name, item in value.items()}
    return [_renamed(item) for item in value] if isinstance(value, list | tuple) else value
