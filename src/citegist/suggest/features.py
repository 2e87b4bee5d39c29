"""What the ranker knows of each candidate. Scores are shares, so that a library's size matters little."""

import numpy as np
from numpy.typing import ArrayLike

from citegist.encoding.encoder import Array, unit
from citegist.index.fields import Field
from citegist.index.segment import Integers
from citegist.suggest.need import View
from citegist.suggest.retrieval import Retrieval

_VIEWS = {
    Field.TITLE: (View.CONTEXT, View.NEAR, View.TOPIC, View.NAMES),
    Field.HEAD: tuple(View),
    Field.BODY: tuple(View),
    Field.PROFILE: tuple(View),
    Field.AUTHORS: (View.NAMES,),
    Field.HEAD_PAIRS: (View.CONTEXT, View.NEAR),
    Field.BODY_PAIRS: (View.CONTEXT, View.NEAR),
    Field.PROFILE_PAIRS: (View.CONTEXT, View.NEAR),
}
_PEERS = 15


def candidate_features(retrieval: Retrieval, places: Integers) -> dict[str, ArrayLike]:
    """`places` are in the first stage's order."""
    index, need, first = retrieval.index, retrieval.need, retrieval.hybrid[places]
    return {
        "first_lead": first - first[0],
        "words_before": need.words_before,
        "words_after": need.words_after,
        "has_abstract": index.lengths[Field.HEAD, places] > index.lengths[Field.TITLE, places] + 15,
        **_lexical(retrieval, places),
        **_dense(retrieval, places),
        **_graph(retrieval, places),
    }


def _lexical(retrieval: Retrieval, places: Integers) -> dict[str, ArrayLike]:
    index, features = retrieval.index, dict[str, ArrayLike]()
    columns = np.full(index.size, -1, np.int32)
    columns[places] = np.arange(len(places))
    for field, views in _VIEWS.items():
        matches, weights = retrieval.matches[field], retrieval.bag(field).weights
        found = columns[matches.papers]
        kept = found >= 0
        by_term = np.zeros((weights.shape[1], len(places)), np.float32)
        by_term[matches.terms[kept], found[kept]] = matches.weights[kept]
        blank = np.where(index.lengths[field, places] > 0, 0, np.nan)
        scores, rarest = weights @ by_term, np.log1p(index.size)
        for view in views:
            name = f"{field.name}_{view.name}"
            features[name] = (
                scores[view] / max(float(scores[view].max()), 1e-6) + blank if weights[view].any() else np.nan
            )
            if view in (View.CONTEXT, View.NEAR):
                features[f"{name}_covered"] = scores[view] / max(float(weights[view] @ matches.rarity), 1e-6) + blank
            if view in (View.NEAR, View.NAMES):
                features[f"{name}_best"] = (weights[view][:, None] * by_term).max(axis=0, initial=0) / rarest + blank
        if field == Field.TITLE:
            for view in (View.CONTEXT, View.TOPIC):
                said = np.minimum(weights[view], 1) @ (by_term > 0)
                features[f"title_said_{view.name}"] = said / np.maximum(index.lengths[field, places], 1) + blank
    return features


def _dense(retrieval: Retrieval, places: Integers) -> dict[str, ArrayLike]:
    vectors, features = retrieval.index.vectors[places], dict[str, ArrayLike]()
    for view, query in zip(View, retrieval.need.vectors, strict=False):
        cosines = vectors @ query if query.any() else np.full(len(places), np.nan)
        features |= {f"cosine_{view.name}": cosines, f"cosine_{view.name}_lead": cosines - cosines.max()}
    peers = vectors @ unit(vectors[:_PEERS].sum(axis=0))
    features["cosine_peers_lead"] = peers - peers.max()
    cited = retrieval.index.vectors[retrieval.is_cited]
    others = np.where((alike := vectors @ cited.T) < 0.999, alike, 0)
    features["cosine_cited"] = others.max(axis=1) if len(cited) else np.nan
    return features


def _graph(retrieval: Retrieval, places: Integers) -> dict[str, ArrayLike]:
    index = retrieval.index
    citers, targets = index.edges
    counts = index.citer_counts[places]
    features: dict[str, ArrayLike] = {
        "citers": counts,
        "citers_share": (counts + 1) / (counts[: 2 * _PEERS].mean() + 1),
        "profile_length": index.lengths[Field.PROFILE, places],
        "is_cited": retrieval.is_cited[places] if retrieval.cited else np.nan,
    }

    def votes(edge_weights: ArrayLike) -> Array:
        return np.bincount(targets, edge_weights, index.size)[places].astype(np.float32)

    # Papers that write about the same thing vote for what they cite.
    for name, view in (("context", View.CONTEXT), ("topic", View.TOPIC)):
        total = np.full(len(places), np.nan, np.float32)
        if len(targets) and index.citer_places[0] >= 0:
            alike = retrieval.lexical(Field.BODY, view)
            total = votes(((alike / max(float(alike.max()), 1e-6)) ** 6)[index.citer_places])
        features |= {f"votes_{name}": total / (total.max() + 1e-6), f"votes_{name}_each": total / (counts + 1)}
    together = np.full(len(places), np.nan, np.float32)
    if retrieval.cited and len(targets):
        known = retrieval.is_cited[targets]
        _, citer = np.unique(citers, return_inverse=True)
        together = votes((np.bincount(citer, known)[citer] - known) / np.sqrt(np.bincount(citer)[citer]))
    return features | {"cocited": together / (together.max() + 1e-6), "cocited_each": together / (counts + 1)}
