"""What the editor shows. All of it is plain text, so that nothing in a paper can become a link or an image."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from lsprotocol import types

from citegist.drafts.parsing import printable
from citegist.lsp.choices import Choice
from citegist.paper import Quote, Work
from citegist.text.names import byline, family_name

if TYPE_CHECKING:
    from citegist.library import Library

_AUTHORS_SHOWN = 6
_SUMMARY_WORDS = 80
_QUOTES_SHOWN = 3


def one_line(work: Work) -> str:
    return _line(": ".join(filter(None, (byline(work.authors, work.year), work.title))))


def menu_text(choice: Choice) -> types.MarkupContent:
    quotes = [_quoted(quote, choice.paper) for quote in choice.evidence]
    return _plain(_heading(choice.work), *quotes, "Accepting adds it to the bibliography." if choice.is_new else "")


def hover_text(library: "Library", choice: Choice) -> types.MarkupContent:
    if choice.paper is None:
        return _plain(_heading(choice.work) or choice.key, "Not in your library.")
    summary = library.summarize(choice.paper, words=_SUMMARY_WORDS)
    quotes = library.connections(choice.paper).quotes[:_QUOTES_SHOWN]
    said = _line(summary.text or " ".join(summary.abstract))
    return _plain(_heading(choice.work), said, _listed("Cited for:", [_quoted(each, None) for each in quotes]))


def _heading(work: Work) -> str:
    names = [family_name(author) for author in work.authors]
    people = ", ".join(names[:_AUTHORS_SHOWN]) + (" et al." if len(names) > _AUTHORS_SHOWN else "")
    facts = " · ".join(str(fact) for fact in (people, work.year, work.venue) if fact)
    return "\n".join(_line(line) for line in (work.title, facts) if line)


def _quoted(quote: Quote, paper: str | None) -> str:
    source = [*([quote.source] if quote.source != paper else []), *([f"p. {quote.page}"] if quote.page else [])]
    return _line(f"“{quote.text}”" + (f" ({', '.join(source)})" if source else ""))


def _listed(title: str, lines: Sequence[str]) -> str:
    return "\n".join([title, *(f"• {line}" for line in lines)]) if lines else ""


def _line(text: str) -> str:
    return " ".join(printable(text).split())


def _plain(*paragraphs: str) -> types.MarkupContent:
    return types.MarkupContent(types.MarkupKind.PlainText, "\n\n".join(filter(None, paragraphs)))
