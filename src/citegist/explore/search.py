"""Finding papers by words, author or year."""

import re

import numpy as np

from citegist.encoding.encoder import Array
from citegist.errors import InvalidArgument
from citegist.index.fields import Field
from citegist.index.index import Index
from citegist.paper import Paper
from citegist.store.database import Database
from citegist.store.papers import find_node, load_heads
from citegist.text.names import family_name
from citegist.text.terms import pairs, terms

_FIELD_WEIGHTS = {Field.TITLE: 2.0, Field.AUTHORS: 3.0, Field.HEAD: 1.0, Field.BODY: 0.5, Field.PROFILE: 0.3}
_YEAR = re.compile(r"\b(?:1[6-9]|20)\d\d\b")
_YEARS = re.compile(r"(\d{4})?\s*([-–:]|\.\.)?\s*(\d{4})?")

Years = tuple[int, int]


def parse_years(text: str | int) -> Years:
    """2019, 2015-2020, 2015- or -2020."""
    found = _YEARS.fullmatch(str(text).strip())
    if not found or not (found[1] or found[3]) or (found[3] and not found[2]):
        raise InvalidArgument(f"{text!r} is not a year or a range of years, such as 2019, 2015-2020 or 2015-.")
    return int(found[1] or 1), int(found[3] or (9999 if found[2] else found[1]))


def search(database: Database, index: Index, words: str, author: str, years: Years | None, top: int) -> list[Paper]:
    """The papers that have the most of the words, best first; with no words, newest first."""
    wanted = np.unique(terms(words))
    matched = np.zeros((len(wanted), index.size), bool)
    scores: Array = index.years.astype(np.float32) / 1e5
    for field, weight in _FIELD_WEIGHTS.items():
        matches = index.matches(field, wanted)
        matched[matches.terms, matches.papers] = True
        scores += matches.scores(np.full(len(wanted), weight, np.float32), index.size)
    phrases = np.unique(pairs(terms(words)))
    scores += index.matches(Field.HEAD_PAIRS, phrases).scores(np.ones(len(phrases), np.float32), index.size)
    for year in _YEAR.findall(words):
        # Every body mentions many years, so a year counts only as the paper's own or in its title.
        in_title = np.isin(np.arange(index.size), index.matches(Field.TITLE, terms(year)).papers)
        matched[wanted == terms(year)[0]] = in_title | (index.years == int(year))
        scores += 3 * (index.years == int(year))
    allowed = index.in_years(*years) if years else np.ones(index.size, bool)
    if author.strip():
        names = np.unique(terms(family_name(author) if "," in author else author.split()[-1]))
        allowed &= np.bincount(index.matches(Field.AUTHORS, names).papers, minlength=index.size) == (len(names) or -1)
    counts = matched.sum(axis=0) * allowed
    if words.strip():
        allowed &= counts >= max(counts.max(initial=0), 1)
    places = np.flatnonzero(allowed)
    nodes = index.nodes[places[np.argsort(-scores[places], kind="stable")[:top]]].tolist()
    nodes = list(dict.fromkeys(filter(None, (find_node(database, words.strip()), *nodes))))[:top]
    heads = load_heads(database, nodes)
    return [heads[node] for node in nodes]
