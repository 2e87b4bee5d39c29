"""A paper's nearest neighbours, by co-citation, shared references and text."""

from collections import Counter
from dataclasses import dataclass
from math import sqrt

import numpy as np

from citegist.index.fields import Field, head_text
from citegist.index.index import Index
from citegist.paper import Paper
from citegist.store.database import Database
from citegist.store.papers import load_heads
from citegist.text.terms import terms, words

_TEXT_CANDIDATES = 200
_ALIKE = 0.12


@dataclass(frozen=True, slots=True, kw_only=True)
class Related:
    paper: Paper
    score: float
    reasons: tuple[str, ...]


def related(database: Database, index: Index, node: int, top: int) -> list[Related]:
    paper = load_heads(database, [node])[node]
    cites = {other for (other,) in database.rows("SELECT cited FROM edges WHERE citing = ?", node)}
    citers = {other for (other,) in database.rows("SELECT citing FROM edges WHERE cited = ?", node)}
    cocited = Counter(
        other for other, _ in database.rows_in("SELECT DISTINCT cited, citing FROM edges WHERE citing IN ?", citers)
    )
    outside = {other for (other,) in database.rows("SELECT cited FROM outside_edges WHERE citing = ?", node)}
    shared = Counter(
        other
        for view, works in (("edges", cites), ("outside_edges", outside))
        for other, _ in database.rows_in(f"SELECT DISTINCT citing, cited FROM {view} WHERE cited IN ?", works)
    )
    likeness, rarity = _text_likeness(index, node, paper)
    scores = {
        other: likeness.get(other, 0) * 2
        + cocited[other] / (len(citers) + 2)
        + shared[other] / (sqrt(len(cites) + len(outside) + 10) * 3)
        + 0.15 * (other in cites or other in citers)
        for other in {*cocited, *shared, *cites, *citers, *likeness} - {node}
    }
    best = sorted(scores, key=lambda other: (-scores[other], other))[:top]
    heads = load_heads(database, best)

    def reasons(other: int) -> tuple[str, ...]:
        return tuple(
            reason
            for applies, reason in (
                (other in cites, f"cited by {paper.id}"),
                (other in citers, f"cites {paper.id}"),
                (cocited[other], f"cited together by {cocited[other]}"),
                (shared[other], f"{shared[other]} shared reference{'s' * (shared[other] > 1)}"),
                (other in likeness, f"similar text: {_common_words(paper, heads[other], rarity)}"),
            )
            if applies
        )

    return [Related(paper=heads[other], score=round(scores[other], 4), reasons=reasons(other)) for other in best]


def _text_likeness(index: Index, node: int, paper: Paper) -> tuple[dict[int, float], dict[int, float]]:
    """Each paper's match to this one's title and abstract, as a share of its own; and each term's weight."""
    wanted, counts = np.unique(terms(head_text(paper)), return_counts=True)
    matches = index.matches(Field.HEAD, wanted)
    scores = matches.scores(np.sqrt(counts).astype(np.float32), index.size)
    scores /= max(float(scores[index.nodes == node].sum()), 1e-6)
    best = np.argsort(-scores, kind="stable")[:_TEXT_CANDIDATES]
    likeness = {int(index.nodes[place]): float(scores[place]) for place in best if scores[place] > _ALIKE}
    return likeness, dict(zip(wanted.tolist(), (matches.rarity * np.sqrt(counts)).tolist(), strict=True))


def _common_words(paper: Paper, other: Paper, rarity: dict[int, float]) -> str:
    theirs = Counter(terms(head_text(other)).tolist())
    spelled = {int(term): word for word in reversed(words(head_text(paper))) for term in terms(word) if term in theirs}
    return ", ".join(spelled[term] for term in sorted(spelled, key=lambda term: -rarity[term] * theirs[term])[:3])
