"""From one file's text to a `Draft`. No parser touches the disk, and none fails on text that is half typed."""

import re
from collections.abc import Callable
from pathlib import PurePath
from pkgutil import resolve_name

from citegist.drafts.model import PLACEHOLDER, Context, Draft, Language

LANGUAGES: dict[str, Language] = {
    **dict.fromkeys((".tex", ".ltx", ".latex"), "latex"),
    **dict.fromkeys((".md", ".markdown", ".qmd", ".rmd"), "markdown"),
    ".typ": "typst",
}
# By name, so that an editor's first menu waits for only its own language's parser to load.
_PARSERS = {
    "latex": "citegist.drafts.latex.parser:parse_latex",
    "markdown": "citegist.drafts.markdown.blocks:parse_markdown",
    "typst": "citegist.drafts.typst.parser:parse_typst",
}
_UNPRINTABLE = re.compile(rf"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\ufeff{PLACEHOLDER}]")


def printable(text: str) -> str:
    """The text with spaces for its control characters, so that no offset moves."""
    return _UNPRINTABLE.sub(lambda found: " " * len(found[0]), text)


def language_of(path: PurePath) -> Language | None:
    return LANGUAGES.get(path.suffix.lower())


def parse(text: str, language: Language, context: Context | None = None) -> Draft:
    """Parse a file or any whole paragraphs of it. An editor's text may have CRLF line ends; offsets count them."""
    same_length = printable(text).replace("\r\n", " \n").replace("\r", "\n")
    parser: Callable[[str, Context], Draft] = resolve_name(_PARSERS[language])
    return parser(same_length, context or Context())
