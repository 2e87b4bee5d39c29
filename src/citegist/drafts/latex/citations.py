"""The citation commands of LaTeX, natbib, biblatex and apacite."""

import re
from collections.abc import Callable

from citegist.drafts.latex.source import Cursor, Span
from citegist.drafts.model import Cite, Form, Key

_FORMS: dict[Form, str] = {
    "parenthetical": "cite citep parencite autocite smartcite supercite footcite footcitetext footfullcite citenum "
    "citeonline onlinecite upcite mcite citepalias avolcite pvolcite volcite",
    "narrative": "citet textcite newcite citeA citeN citeasnoun fullcite bibentry citetitle citetalias citealt "
    "shortciteA fullciteA tvolcite",
    "bare": "citealp citeNP",
    "author": "citeauthor citefullauthor citeauthorNP",
    "year": "citeyearpar shortcite",
    "bare year": "citeyear citedate citeyearNP",
    "silent": "nocite",
}
_COMMANDS = {name: form for form, names in _FORMS.items() for name in names.split()}
_REPEATING = frozenset({"cites", "parencites", "autocites", "smartcites", "supercites", "footcites", "textcites"})

_KEY = re.compile(r"[^\s,{}\\%*][^\s,{}\\]*+")
_ONE_KEY = r"[^\s,{}\\]++"
_GAP = r"[ \t]*+(?:\n[ \t]*+)?"
_CLOSED = re.compile(rf"{_GAP}(?:{_ONE_KEY}{_GAP})?(?:,{_GAP}(?:{_ONE_KEY}{_GAP})?)*+\}}|[^{{}}\\\n.]{{0,200}}+\}}")
# In "\cite{a, and so" the words after the comma are the sentence, not keys.
_UNCLOSED = re.compile(rf"(?:{_ONE_KEY})?(?:,(?:{_ONE_KEY}|{_GAP}{_ONE_KEY}(?=,)| {_ONE_KEY}(?= ?(?:\n|\Z))| ?))*+")
_NOTES_OF_ALL = re.compile(r"(?:\([^()\n]{0,200}\)){1,2}")
_APACITE_PREFIX = re.compile(r"<([^<>\n]{0,100})>")


def cite_form(command: str) -> Form | None:
    name = command[0].lower() + command[1:]
    return _COMMANDS.get(name[:-1] if name in _REPEATING else name)


def read_cite(command: str, form: Form, cursor: Cursor, start: int, plain: Callable[[Span], str]) -> Cite | None:
    """The citation whose command ends at the cursor, or None if no brace follows it yet."""
    repeats = command.lower() in _REPEATING
    cursor.skip("*")
    if repeats:
        cursor.take(_NOTES_OF_ALL)
    angled = cursor.take(_APACITE_PREFIX)
    notes = cursor.optionals()
    if command.endswith("volcite"):
        cursor.argument()
        cursor.optionals()
    if not cursor.skip("{"):
        return None
    prefix = plain(angled.span(1)) if angled else plain(notes[0]) if len(notes) > 1 else ""
    offsets = cursor.source.offsets
    keys: list[Key] = []
    while True:
        closed = cursor.take(_CLOSED)
        if written := closed or cursor.take(_UNCLOSED):
            found = _KEY.finditer(cursor.text, *written.span())
            keys += (
                Key(key[0], offsets[key.start()], offsets[key.end() - 1] + 1) for key in found if "#" not in key[0]
            )
        if not (repeats and closed and cursor.text.startswith(("[", "{"), cursor.position)):
            break
        notes = cursor.optionals()
        if not cursor.skip("{"):
            break
    end = offsets[cursor.position - 1] + 1
    return Cite(tuple(keys), start, end, form, prefix, plain(notes[-1]) if notes else "", is_closed=bool(closed))
