"""What the checker sees of each sentence, in training and in use. No feature depends on any citation marker."""

import re
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from citegist.check.bare import bare
from citegist.encoding.encoder import Array
from citegist.encoding.static import static_encoder
from citegist.encoding.trees import as_matrix
from citegist.paper import Section
from citegist.summarize.outline import Role, role_of, top_sections
from citegist.text.prose import is_prose
from citegist.text.stopwords import STOPWORDS
from citegist.text.terms import Memo, Terms, pairs, stem

VERSION = 1
BUCKETS = 2**18

# In a shorter text, how far along a sentence is says nothing of which part of a paper it belongs to.
_WHOLE_PAPER = 60
_TOKEN = re.compile(r"[^\W_]+|,")
_OWN_DISPLAY = re.compile(r"\b(?:Fig(?:ure)?s?|Tables?|Sections?|Eq(?:uation)?s?|Videos?|Appendix)\b\.? ?\(?[\dA-Z…]")
_DEFINITION = re.compile(r"\w \([A-Z][A-Z-]{1,7}s?[),;]")
_FIRST_PERSON = frozenset({"we", "our", "us", "i", "my", "here"})
_PLAIN, _STOP, _NUMBER, _CAPITALIZED, _ACRONYM = range(5)
_SHAPE_SALT, _NEW_SALT, _OPENING_SALT = np.array([0x51ED270B, 0x2545F491, 0x68E31DA4], np.uint32)


@dataclass(frozen=True, slots=True)
class Described:
    """The sentences of one text in reading order. The n-grams of sentence i are `grams[starts[i]:starts[i + 1]]`."""

    grams: NDArray[np.int32]
    starts: NDArray[np.intp]
    vectors: Array
    columns: dict[str, Array]
    sections: NDArray[np.intp]
    # False for fragments, formulas, captions and back matter, which are never flagged.
    is_eligible: NDArray[np.bool_]

    def gram_scales(self) -> Array:
        """The value of each of a sentence's n-grams, so that long sentences do not swamp short ones."""
        scales: Array = np.maximum(np.diff(self.starts), 1).astype(np.float32) ** -0.25
        return scales


def describe(sections: Sequence[Section]) -> Described:
    """The sections must hold at least one sentence."""
    sentences = [sentence for section in sections for sentence in section.sentences]
    texts = [bare(sentence) for sentence in sentences]
    tokens = [_TOKEN.findall(text) for text in texts]
    uses = Counter(word.lower() for words in tokens for word in set(words))
    seen: set[int] = set()
    grams, counts = zip(*(_wording(words, seen, uses) for words in tokens), strict=True)
    columns = {name: np.array([each[name] for each in counts], np.float32) for name in counts[0]}
    columns["own_display"] = np.array([bool(_OWN_DISPLAY.search(each)) for each in sentences], np.float32)
    columns["definitions"] = np.array([len(_DEFINITION.findall(each)) for each in sentences], np.float32)
    sizes = [len(section.sentences) for section in sections]
    columns |= _places(sections, sizes)
    vectors = static_encoder().encode(texts)
    columns["like_previous"] = np.r_[np.nan, (vectors[1:] * vectors[:-1]).sum(axis=1)]
    columns["like_next"] = np.r_[columns["like_previous"][1:], np.nan]
    return Described(
        grams=(np.concatenate(grams) % BUCKETS).astype(np.int32),
        starts=np.r_[0, np.cumsum([len(each) for each in grams])],
        vectors=vectors,
        columns=columns,
        sections=np.repeat(np.arange(len(sections)), sizes),
        is_eligible=np.array([is_prose(text) for text in texts]) & (columns["top_role"] != Role.BACK_MATTER),
    )


def tree_rows(text: Described, gram_weights: Array, vector_weights: Array) -> Array:
    """A row per sentence: its columns, what two linear models make of it, and what they make of those around it."""
    weights = gram_weights[text.grams]
    wording = np.add.reduceat(weights, text.starts[:-1]) * text.gram_scales()
    meaning = text.vectors @ vector_weights
    scores = {
        "wording": wording,
        "meaning": meaning,
        "strongest_for": np.maximum.reduceat(weights, text.starts[:-1]),
        "strongest_against": np.minimum.reduceat(weights, text.starts[:-1]),
        "section_wording": (np.bincount(text.sections, wording) / np.maximum(np.bincount(text.sections), 1))[
            text.sections
        ],
        "previous_meaning": _shifted(meaning, text.sections, -1),
        "previous_first_person": _shifted(text.columns["first_person"], text.sections, -1),
        **{f"wording{step:+}": _shifted(wording, text.sections, step) for step in (-2, -1, 1, 2)},
    }
    return as_matrix(text.columns | scores)


def _shifted(values: Array, sections: NDArray[np.intp], step: int) -> Array:
    """The value `step` sentences on, within the section."""
    places = np.arange(len(values)) + step
    inside = places.clip(0, len(values) - 1)
    return np.where((places == inside) & (sections[inside] == sections), values[inside], np.nan)


def _places(sections: Sequence[Section], sizes: list[int]) -> dict[str, Array]:
    roles = np.array([role_of(section.heading) for section in sections])
    position = np.arange(sum(sizes))
    in_section = position - np.repeat(np.cumsum(sizes) - sizes, sizes)
    places = {
        "role": np.repeat(roles, sizes),
        "top_role": np.repeat(roles[list(top_sections(sections))], sizes),
        "position": position,
        "share_of_text": position / (len(position) if len(position) >= _WHOLE_PAPER else np.nan),
        "in_section": in_section,
        "share_of_section": in_section / np.repeat(sizes, sizes),
    }
    return {name: values.astype(np.float32) for name, values in places.items()}


def _wording(words: list[str], seen: set[int], uses: Counter[str]) -> tuple[Terms, dict[str, float]]:
    """A sentence's n-grams and counts. A work is cited where it is first mentioned, so what is new counts apart."""
    coded = np.array([(1, 1, _STOP), *map(_code, words), (2, 2, _STOP)], np.uint32)
    stems, shapes, kinds = coded.T
    # A capital at the start of a sentence makes no name.
    is_name = (kinds == _ACRONYM) | ((kinds == _CAPITALIZED) & (np.arange(len(kinds)) > 1))
    is_content = (kinds != _STOP) & (kinds != _NUMBER)
    two = pairs(stems)
    phrases = two[is_content[1:] & is_content[:-1]]
    is_new = is_content & [each not in seen for each in stems.tolist()]
    new_phrases = phrases[[each not in seen for each in phrases.tolist()]]
    seen.update(stems.tolist(), phrases.tolist())
    shapes = shapes + is_new * is_name
    shape_pairs = pairs(shapes)
    grams = (
        *(stems, two, stems[is_new] ^ _NEW_SALT, new_phrases ^ _NEW_SALT, stems[1:4] ^ _OPENING_SALT),
        *(shape_pairs ^ _SHAPE_SALT, (pairs(shape_pairs) ^ _SHAPE_SALT)),
    )
    new_name_uses = [uses[words[at - 1].lower()] for at in np.flatnonzero(is_new & is_name).tolist()]
    return np.unique(np.concatenate(grams)), {
        "words": len(words),
        "commas": words.count(","),
        "numbers": int(np.count_nonzero(kinds == _NUMBER)),
        "names": int(np.count_nonzero(is_name)),
        "new_names": len(new_name_uses),
        "most_uses_of_new_name": max(new_name_uses, default=0),
        "new_words": int(np.count_nonzero(is_new)),
        "share_new": int(np.count_nonzero(is_new)) / max(int(np.count_nonzero(is_content)), 1),
        "new_phrases": len(new_phrases),
        "first_person": sum(word.lower() in _FIRST_PERSON for word in words),
    }


def _coded(word: str) -> tuple[int, int, int]:
    """A word's stem, its shape and its kind. Shapes ("has been -ed to") are the same in every field."""
    lower = word.lower()
    if word[0].isdigit():
        kind, root, shape = _NUMBER, "0", "0"
    elif word == "," or (lower in STOPWORDS and not word[1:].isupper()):
        kind, root, shape = _STOP, lower, lower
    else:
        kind = _ACRONYM if not word[1:].islower() and len(word) > 1 else _CAPITALIZED if word != lower else _PLAIN
        ending = next((ending for ending in ("ed", "ing", "ly", "s") if kind == _PLAIN and word.endswith(ending)), "")
        root, shape = stem(lower), f"{kind}-{ending}"
    return zlib.crc32(root.encode()), zlib.crc32(shape.encode()), kind


_code = Memo(_coded).__getitem__
