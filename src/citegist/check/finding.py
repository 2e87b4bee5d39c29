"""What `check` reports."""

from dataclasses import dataclass
from typing import Literal

from citegist.suggest.query import Suggestion

Kind = Literal["needs-citation", "unknown-key", "uncited-paper"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """`text` is the sentence that needs a citation, the unknown key, or the sentence nearest to an uncited paper.

    `file` is a path, or a name inside a zip. `line` starts at 1, and is None in a Word document.
    `score`, from 0 to 1, is how far the wording calls for a citation. `fits` is false when no suggestion seems right.
    """

    kind: Kind
    file: str
    line: int | None
    heading: str | None
    text: str
    suggestions: tuple[Suggestion, ...] = ()
    fits: bool = False
    score: float | None = None
    advice: str | None = None
