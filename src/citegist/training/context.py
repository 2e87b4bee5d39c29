"""Training the `selected` context on FineCite (Jantsch et al.), whose annotators marked each citation's context."""

from collections.abc import Iterator, Mapping
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np

from citegist.contexts import selected
from citegist.contexts.passage import Passage
from citegist.errors import UnreadableFile
from citegist.readers.json import objects_in
from citegist.text.markers import CITE_HERE
from citegist.text.terms import words
from citegist.training.boosting import fit_trees
from citegist.weights import Weights, as_array

# Outside; what the cited work did; what the author makes of it; background. The first is what finds the paper.
_WORTH = (0.0, 1.0, 0.5, 0.25)
_OTHER_MARKER = "[1]"


def train_context(file: Path, seed: int = 0) -> Weights:
    try:
        clauses = [clause for paragraph in objects_in(file) for clause in labelled_clauses(paragraph)]
    except (KeyError, IndexError, TypeError) as error:
        raise UnreadableFile(f"{file}: is not in FineCite's format ({error!r})") from error
    if not clauses:
        raise UnreadableFile(f"{file}: holds no paragraphs")
    rows, labels, sizes = zip(*clauses, strict=True)
    settings = {"objective": "cross_entropy", "num_leaves": 12, "learning_rate": 0.08, "min_data_in_leaf": 30}
    trees = fit_trees(selected.as_rows(list(rows)), np.array(labels), 80, np.sqrt(sizes), seed=seed, **settings)
    return Weights("context", selected.VERSION, {"clauses": as_array(trees.graph)}, {"clauses": len(rows)})


def labelled_clauses(paragraph: Mapping[str, Any]) -> Iterator[tuple[tuple[float, ...], float, int]]:
    """Each clause's features, worth and length: as written, as while typing, and with no other markers."""
    target, others = paragraph["target_citation_location"], set(paragraph["citation_locations"])
    worth = np.mean([[_WORTH[label] for label in labels] for labels in paragraph["annotations"]], axis=0)
    for end, marker in ((None, _OTHER_MARKER), (target + 1, _OTHER_MARKER), (None, "")):
        tokens, values = [], []
        for at, token in enumerate(paragraph["paragraph"][:end]):
            if at == target or at in others:
                tokens.append((CITE_HERE if at == target else marker) + (token[-1] if token[-1] in ".,;" else ""))
            else:
                tokens.append(token)
                values += [worth[at]] * len(words(token))
        passage = Passage.of(" ".join(tokens))
        clauses = [clause for sentence in passage.sentences for clause in sentence.clauses]
        starts = list(accumulate((len(clause.words) for clause in clauses), initial=0))
        # A marker that the corpus does not list as one would shift every label after it.
        if starts[-1] == len(values):
            spans = {
                id(clause): slice(start, start + len(clause.words))
                for clause, start in zip(clauses, starts, strict=False)
            }
            for _, clause, features in selected.describe(passage):
                yield features, float(np.mean(values[spans[id(clause)]])), len(clause.words)
