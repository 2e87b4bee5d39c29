"""Readable words for a paragraph's citations and cross-references, as a compiled paper would print them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from citegist.drafts.model import PLACEHOLDER, Block, Cite, CrossReference, Heading, Label, Macro, Paragraph, Step
from citegist.paper import Reference
from citegist.text.names import family_name

# The text of a paragraph, and each key's marker in it.
Worded = tuple[str, list[tuple[int, int, str]]]

_PREFIXES = {"fig": "figure", "tab": "table", "tbl": "table", "eq": "equation", "alg": "algorithm", "sec": "section"}
_ENDS_IN_NAME = re.compile(r"(?:\bet al\.?|\bcolleagues)(?:['’]s)?,? ?$")
_ENDS_IN_KIND = re.compile(
    r"(?:\b(?:figures?|figs?|tables?|sections?|equations?|eqs?|appendix|chapters?)\.?|§) ?$", re.I
)


class ShortName(NamedTuple):
    name: str
    year: str


def number_labels(blocks: Iterable[Block], macros: Mapping[str, Macro]) -> dict[str, tuple[str, str]]:
    """The kind and number of each label, counted in reading order as the standard classes would."""
    blocks = list(blocks)
    top = min((block.level for block in blocks if isinstance(block, Heading) and block.is_numbered), default=1)
    numbered: dict[str, tuple[str, str]] = {}
    counts: Counter[tuple[str, str]] = Counter()
    latest: dict[str, str] = {}
    path: list[int] = []
    in_appendix = False

    def section(depth: int | None = None) -> str:
        numbers = [str(number) for number in path[:depth]]
        return ".".join([chr(64 + min(path[0], 26)), *numbers[1:]] if in_appendix and numbers else numbers)

    for block in blocks:
        if isinstance(block, Heading) and block.is_numbered:
            depth = block.level - top
            path = [*path, *[0] * (depth + 1)][: depth + 1]
            path[depth] += 1
        elif isinstance(block, Step) and block.kind == "appendix":
            path, in_appendix = [], True
        elif isinstance(block, Step):
            counter = block.counter or block.kind
            within = macros.get(f"within:{counter}", Macro("chapter" if top == 0 else "")).body
            scope = section(max(0, {"chapter": 1, "section": 2, "subsection": 3}.get(within, 0) - top))
            counts[counter, scope] += 1
            latest[block.kind] = f"{scope}.{counts[counter, scope]}".lstrip(".")
        elif isinstance(block, Label) and block.kind == "section":
            kind = "appendix" if in_appendix else "chapter" if top == 0 and len(path) == 1 else "section"
            numbered[block.name] = kind, section()
        elif isinstance(block, Label):
            numbered[block.name] = block.kind, latest.get(block.kind, "")
    return numbered


def short_names(works: Mapping[str, Reference]) -> dict[str, ShortName]:
    """What each key is cited as. Works that would read the same are told apart as 2019a and 2019b."""
    names = {key: short_name(work) for key, work in works.items()}
    alike: dict[ShortName, list[Reference]] = {}
    for key, name in names.items():
        if name.year.isdigit() and works[key] not in alike.setdefault(name, []):
            alike[name].append(works[key])
    for key, name in names.items():
        if 1 < len(alike.get(name, ())) <= 26:
            names[key] = ShortName(name.name, name.year + chr(97 + alike[name].index(works[key])))
    return names


def word_paragraph(paragraph: Paragraph, names: Mapping[str, ShortName], labels: dict[str, tuple[str, str]]) -> Worded:
    text, *pieces = paragraph.text.split(PLACEHOLDER)
    markers: list[tuple[int, int, str]] = []
    for mark, piece in zip(paragraph.marks, pieces, strict=True):
        if isinstance(mark, CrossReference):
            text += _cross_reference(mark, labels, text[-20:])
        elif mark.keys:
            words = cite_words(mark, [names[key.name] for key in mark.keys], text[-60:], piece)
            text += " " if text[-1:].isalnum() or text.endswith((".", ",", ")", "”")) else ""
            markers += [(len(text), len(text) + len(words), key.name) for key in mark.keys]
            text += words
        text += piece
    return text, markers


def cite_words(cite: Cite, named: list[ShortName], before: str = "", after: str = "") -> str:
    """Such as "(Lee et al., 2019)" or "Lee et al. (2019)", fitted to the text around it."""
    form = cite.form
    if form == "narrative" and before.endswith("(") and after.startswith((")", ";")):
        form = "bare"
    elif form == "parenthetical":
        if len(named) == 1 and named[0][1] and _follows_name(before, named[0][0]):
            form = "year"
        elif before.endswith(("(", "[")) or (before.rfind("(") > before.rfind(")") and after.startswith(")")):
            form = "bare"
    prefix, suffix = f"{cite.prefix} ".lstrip(), f", {cite.suffix}" if cite.suffix else ""
    if form == "author":
        return _listed([name for name, _ in named])
    if form == "narrative":
        notes = [suffix if index == len(named) - 1 else "" for index in range(len(named))]
        return _listed([f"{n} ({year}{note})" if year else n for (n, year), note in zip(named, notes, strict=True)])
    shown = [year or name if "year" in form else f"{name}, {year}" if year else name for name, year in named]
    words = prefix + "; ".join(shown) + suffix
    return words if form.startswith("bare") else f"({words})"


def _follows_name(before: str, name: str) -> bool:
    return bool(_ENDS_IN_NAME.search(before)) or before.rstrip().endswith(name)


def short_name(work: Reference) -> ShortName:
    """A work that is known only by its key shows that."""
    key = work.key or "Anon."
    families = [family_name(author) for author in work.authors]
    if len(families) > 2 or (families and re.search(r"\bet\.? al\b", work.text or "")):
        name = f"{families[0]} et al."
    else:
        name = " and ".join(families) or " ".join((work.title or "").split()[:4]).rstrip(",:;.") or key
    return ShortName(name, str(work.year or ("" if name == key else "n.d.")))


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _cross_reference(mark: CrossReference, labels: dict[str, tuple[str, str]], before: str) -> str:
    words = []
    for label in mark.labels:
        kind, number = labels.get(label) or (_PREFIXES.get(re.split("[-:_]", label.lower())[0], ""), "")
        number = number or "…"
        if mark.form == "named" and not _ENDS_IN_KIND.search(before):
            words.append(f"{kind.capitalize()} {number}".lstrip())
        else:
            words.append(f"({number})" if mark.form == "bracketed" else number)
    return _listed(words)
