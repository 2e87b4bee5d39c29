"""A record of tagged lines, as RIS and MEDLINE write them."""

from dataclasses import dataclass, field

from citegist.paper import Original
from citegist.readers.fields import without_html


@dataclass
class TaggedRecord:
    line: int
    values: dict[str, list[str]] = field(default_factory=dict)
    last_tag: str = ""

    def add(self, tag: str, value: str) -> None:
        self.values.setdefault(tag, []).append(value.strip())
        self.last_tag = tag

    def continue_with(self, line: str) -> None:
        values = self.values[self.last_tag]
        values[-1] = f"{values[-1]} {line.strip()}".strip()

    def all(self, *tags: str) -> list[str]:
        return [value for tag in tags for value in self.values.get(tag, ()) if value]

    def first(self, *tags: str) -> str | None:
        """The first value of the first tag that has one, as plain text."""
        return next(filter(None, map(without_html, self.all(*tags))), None)

    def original(self, format: str, type: str, without: str = "") -> Original:
        """A tag that repeats has its values on separate lines."""
        fields = {tag: "\n".join(self.all(tag)) for tag in self.values if tag != without}
        return Original(format=format, type=type, fields=fields)
