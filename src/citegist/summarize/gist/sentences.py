"""Cheap features of every sentence. A name starts with its group, which explanations use."""

import re

import numpy as np
from numpy.typing import ArrayLike

from citegist.encoding.encoder import Array
from citegist.summarize.document import Document, runs
from citegist.summarize.gist.lexicon import Lexicon
from citegist.summarize.gist.tokens import Tokens
from citegist.summarize.outline import Role

_CUES = {
    "we": "we our us",
    "claim": "propose present introduce show demonstrate report find found reveal suggest conclude describe",
    "paper": "paper here article study",
    "merit": "outperform improve novel significantly better",
}
_CITES = re.compile(r"(?:19|20)\d\d[a-z]?[);,]|\[\d|et al")
_POINTS = re.compile(r"Fig|Table|Section|§")
_DIGIT = re.compile(r"\d")


def sentence_features(document: Document, tokens: Tokens, lexicon: Lexicon) -> dict[str, ArrayLike]:
    wording = lexicon.phrase_scores(tokens)
    features = _place(document) | {
        "wording": wording,
        "wording_before": np.r_[0, wording[:-1]],
        "wording_after": np.r_[wording[1:], 0],
        "wording_lead": wording - wording.max(),
        "form_length": tokens.lengths,
        "form_content": tokens.per_sentence(tokens.is_content) / np.maximum(tokens.lengths, 1),
        "form_cites": [bool(_CITES.search(text)) for text in document.texts],
        "form_points": [bool(_POINTS.search(text)) for text in document.texts],
        "form_digits": [len(_DIGIT.findall(text)) / len(text) for text in document.texts],
        "form_brackets": [text.count("(") for text in document.texts],
    }
    for name, cues in _CUES.items():
        features[f"wording_{name}"] = tokens.per_sentence(tokens.having(cues))
    claims = np.flatnonzero(np.asarray(features["wording_we"]) * np.asarray(features["wording_paper"]))
    features["place_after_claim"] = np.arange(len(wording)) - (claims[0] if len(claims) else np.nan)
    return features | _topic(document, tokens, lexicon, wording)


def _place(document: Document) -> dict[str, ArrayLike]:
    at = np.arange(len(document.sentences))
    features: dict[str, ArrayLike] = {
        "place": at,
        "place_share": at / len(at),
        "place_to_ending": document.ending - at,
        "place_role": np.array(document.roles),
        "place_of": len(at),
    }
    for name, spans in (("top", document.spans), ("own", runs([s.section for s in document.sentences]))):
        sizes = np.array([span.stop - span.start for span in spans])
        inside, size = at - np.repeat([span.start for span in spans], sizes), np.repeat(sizes, sizes)
        features |= {f"place_{name}": inside, f"place_{name}_left": size - inside, f"place_{name}_share": inside / size}
    return features


def _topic(document: Document, tokens: Tokens, lexicon: Lexicon, wording: Array) -> dict[str, ArrayLike]:
    rarity = lexicon.rarity_of(tokens) * tokens.is_content
    norms = np.sqrt(tokens.per_sentence(rarity**2)) + 1e-6
    roles = np.array(document.roles)

    def likeness(counts: ArrayLike) -> Array:
        target = np.log1p(np.asarray(counts, np.float32)) * rarity
        cosine: Array = tokens.per_sentence(target * rarity) / norms / (np.linalg.norm(target) + 1e-6)
        return cosine

    opening, closing = roles == Role.INTRODUCTION, closing_sentences(document)
    to_opening, to_closing = likeness(tokens.per_word(opening)), likeness(tokens.per_word(closing))
    spread = tokens.per_word(np.ones(len(roles)))
    title = tokens.having(document.title) & tokens.is_content
    whole, length = likeness(spread), np.maximum(tokens.per_sentence(tokens.is_content), 1)
    return {
        "topic_whole": whole,
        "topic_whole_share": whole / (whole.max() + 1e-6),
        "topic_claims": likeness(tokens.per_word(wording >= np.quantile(wording, 0.9))),
        "topic_spread": tokens.per_sentence(np.log1p(spread) * tokens.is_content) / length,
        "topic_once": tokens.per_sentence((spread == 1) & tokens.is_content) / length,
        "topic_uptake": tokens.per_sentence(np.nan_to_num(lexicon.uptake_of(tokens), nan=0.1))
        / np.maximum(tokens.lengths, 1),
        "echo_opening": np.where(opening, np.nan, to_opening),
        "echo_closing": np.where(closing, np.nan, to_closing),
        "title": likeness(title) if title.any() else np.nan,
        "title_share": tokens.per_sentence(title) / title.sum() if title.any() else np.nan,
        "title_headings": likeness(tokens.having(" ".join(document.headings))),
    }


def closing_sentences(document: Document) -> np.ndarray[tuple[int], np.dtype[np.bool_]]:
    at = np.arange(len(document.sentences))
    closing = (at < document.ending) & (at >= document.ending - 15)
    return np.asarray(closing & (np.array(document.roles) == document.roles[document.ending - 1]))
