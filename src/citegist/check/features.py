"""What the checker sees of each sentence, in training and in use. None of it depends on the sentence's own markers."""

import re
import sys
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from citegist.check.around import citing_around
from citegist.check.bare import Citing, bare
from citegist.encoding.encoder import Array, unit
from citegist.encoding.static import static_encoder
from citegist.paper import Section
from citegist.summarize.outline import Role, role_of, top_sections
from citegist.text.markers import strip_markers
from citegist.text.prose import is_prose
from citegist.text.stopwords import STOPWORDS
from citegist.text.terms import Memo, stem

VERSION = 2
# How many numbers stand for all stems, and for all shapes.
STEMS, SHAPES = 2**14, 256
USAGE_WIDTH = 6

# In a shorter text, how far along a sentence is says nothing of which part of a paper it belongs to.
_WHOLE_PAPER = 60
_UNKNOWN = -1.0
_MOST_TOKENS = 80
_TOKEN = re.compile(r"[^\W_]+|,")
_OWN_DISPLAY = re.compile(r"\b(?:Fig(?:ure)?s?|Tables?|Sections?|Eq(?:uation)?s?|Videos?|Appendix)\b\.? ?\(?[\dA-Z…]")
_DEFINITION = re.compile(r"\w \([A-Z][A-Z-]{1,7}s?[),;]")


@dataclass(frozen=True, slots=True)
class Seen:
    """A sentence. `usage` has a row for each token, and `setting` is about the sentence as a whole."""

    tokens: tuple[str, ...]
    usage: NDArray[np.uint8]
    setting: Array


@dataclass(frozen=True, slots=True)
class Described:
    """The sentences of one text in reading order, and their static vectors."""

    sentences: list[Seen]
    vectors: Array
    # False for fragments, formulas, captions and back matter, which are never flagged.
    is_eligible: NDArray[np.bool_]


def describe(sections: Sequence[Section], cites: Sequence[Citing]) -> Described:
    """The sections must hold at least one sentence, and `cites` has an item for each."""
    sentences = [sentence for section in sections for sentence in section.sentences]
    texts = [bare(sentence) for sentence in sentences]
    tokens = [tokens_of(text) for text in texts]
    vectors = static_encoder().encode(texts)
    like_previous = np.r_[0, np.vecdot(vectors[1:], vectors[:-1])]
    sizes = [len(section.sentences) for section in sections]
    own_roles = np.array([role_of(section.heading) for section in sections])
    roles, top_roles = np.repeat(own_roles, sizes), np.repeat(own_roles[list(top_sections(sections))], sizes)
    columns = [
        *_places(sizes),
        *(like_previous, np.roll(like_previous, -1)),
        np.array([_brackets(sentence) for sentence in sentences]),
        citing_around(cites, sizes, vectors),
        _roles(roles, top_roles),
    ]
    settings = np.column_stack(columns).astype(np.float32)
    return Described(
        [Seen(*each) for each in zip(tokens, _usage(tokens, cites), settings, strict=True)],
        vectors,
        np.array([is_prose(text) for text in texts]) & (top_roles != Role.BACK_MATTER),
    )


def as_in_draft(seen: Seen, has_headings: bool) -> Seen:
    """As it would be seen in a text that is not a whole paper yet."""
    setting = seen.setting.copy()
    setting[0] = _UNKNOWN
    if not has_headings:
        setting[-2 * len(Role) :] = _roles(Role.OTHER, Role.OTHER)
    return replace(seen, setting=setting)


def tokens_of(text: str) -> tuple[str, ...]:
    return tuple(map(sys.intern, _TOKEN.findall(text)[:_MOST_TOKENS]))


def network_inputs(sentences: Sequence[Seen]) -> dict[str, Array]:
    """For sentences of one length, so that no padding can change a score."""
    return {
        "words": np.array([[_word(token) for token in each.tokens] for each in sentences]),
        "usage": np.log2(1 + np.array([each.usage for each in sentences], np.float32)) ** 0.5,
        "setting": np.array([each.setting for each in sentences]),
    }


def _places(sizes: list[int]) -> list[NDArray[np.float64]]:
    position = np.arange(sum(sizes))
    in_section = position - np.repeat(np.cumsum(sizes) - sizes, sizes)
    share_of_text = position / len(position) if len(position) >= _WHOLE_PAPER else np.full(len(position), _UNKNOWN)
    return [share_of_text, np.log1p(position) / 3, np.log1p(in_section) / 2, in_section / np.repeat(sizes, sizes)]


def _roles(*roles: NDArray[np.intp] | int) -> NDArray[np.float64]:
    return np.concatenate([np.eye(len(Role))[each] for each in roles], axis=-1)


def _brackets(sentence: str) -> tuple[bool, int]:
    """Whether it points at a figure of its own, and how many abbreviations it defines."""
    text = strip_markers(sentence)
    return bool(_OWN_DISPLAY.search(text)), min(len(_DEFINITION.findall(text)), 2)


def _usage(tokens: Sequence[Sequence[str]], cites: Sequence[Citing]) -> Iterator[NDArray[np.uint8]]:
    """For each word, and the pair that it ends: is it new, how often is it used, and did a citing sentence have it.

    A work is cited where it is first mentioned, and what is mentioned all the time is the text's own.
    """
    stems = [[stem(token.lower()) for token in own] for own in tokens]
    terms = [[term for before, word in pairwise(["", *own]) for term in (word, f"{before} {word}")] for own in stems]
    uses, seen, cited = Counter(chain.from_iterable(terms)), set[str](), set[str]()
    for own, cite in zip(terms, cites, strict=True):
        rows = [(term not in seen, min(uses[term], 255), term in cited) for term in own]
        yield np.array(rows, np.uint8).reshape(-1, USAGE_WIDTH)
        seen.update(own)
        cited.update(own if cite != Citing.NOTHING else ())


def _described_word(token: str) -> Array:
    """A number for its stem and one for its shape, then its spelling, its weight and its static vector."""
    lower = token.lower()
    if token[0].isdigit():
        root = shape = "0"
    elif token == "," or (lower in STOPWORDS and not token[1:].isupper()):
        root = shape = lower
    elif token != lower:
        root, shape = stem(lower), "Xx" if token[1:].islower() else "XX"
    else:
        root, shape = stem(lower), "x" + next(filter(token.endswith, ("ed", "ing", "ly", "s", "")), "")
    [vector] = static_encoder().sums([token])
    codes = zlib.crc32(root.encode()) % STEMS, zlib.crc32(shape.encode()) % SHAPES
    facts = token[-1].isdigit(), min(len(token), 12) / 6, np.log1p(np.linalg.norm(vector)) / 2
    return np.concatenate([codes, facts, 8 * unit(vector)], dtype=np.float32)


_word = Memo(_described_word).__getitem__
