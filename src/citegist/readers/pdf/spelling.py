"""Repairing hyphens at line ends and ligatures without a Unicode value, from the document's own words."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from citegist.readers.pdf.layout import Line, Page

_PRIVATE = re.compile("[\ue000-\uf8ff]")
_CELSIUS = re.compile(r"C\W*")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LAST_WORD = re.compile(r"([^\W\d_]+-)?([^\W\d_]+)-$")
_FIRST_WORD = re.compile(r"([^\W\d_]+)(-[^\W\d_])?")
_ADDRESS = re.compile(r"(?:https?:|www\.|doi:|\b10\.\d{4,9}/|doi\.org|(?<=doi: )10\.|(?<=DOI: )10\.)\S*$", re.I)
_GOES_ON = re.compile(r"[a-z\d/_#?=%-]|\S*[\d/_]")
# Letters around each ligature in common words. A glyph is the ligature that completes most of them.
_LIGATURES = {
    "fi": "de_n|_rst|signi_c|speci_c|i_ed|_eld|_nd|_gur|i_cat|_nal|con_[dr]|bene_t",
    "fl": "_ow|in_u|re_ect|_uor|_uid|_ex|con_ict|_uct|_at\\b|brie_y",
    "ff": "di_er|e_ect|a_ect|o_er|e_ort|\\bo_\\b|di_us|su_er|bu_er",
    "ffi": "e_cien|di_cul|su_c|o_c[ei]|a_nit|tra_c",
    "ffl": "shu_e|o_ine|ba_e",
    "ft": "\\ba_er|\\bo_en|shi_|\\ble_\\b|\\bso_|dra_",
    "ti": "[aciu]_on|[ac]_ve|\\b_me|par_c",
    "tt": "be_er|pa_ern|a_en[td]|li_le|se_ing",
    "Th": "\\b_(?:e|is|ese|ere|us)\\b",
}
_ENDS_COMPOUND = re.compile(
    r"based|specific|like|level|related|dependent|driven|scale|term|wise|free|known|induced|derived"
)
_STARTS_COMPOUND = re.compile(r"self|well|cross|high|low|long|short|large|small|two|three|half|semi|quasi")
_AFFIX = re.compile(
    r"(?:in|un|re|de|be|at|as|an|on|or|to|for|per|pre|pro|"
    r"con|com|dis|sub|out|over|under|inter|with|there|where|some) \w+"
    r"|\w+ (?:ing|ed|er|ers|ly|al|ion|ions|ment|ness|less|able|ability|age|ally|ful|ity|out|ever|fore|works?|wards?)"
)


def restore_ligatures(pages: list[Page]) -> None:
    """Replace private characters by the ligatures that they stand for."""
    affected = [line for page in pages for line in page.lines if _PRIVATE.search(line.text)]
    contexts: dict[str, list[str]] = defaultdict(list)
    for word in (word for line in affected for word in line.text.split()):
        for glyph in set(_PRIVATE.findall(word)):
            contexts[glyph].append(word.replace(glyph, "_"))
    table = {ord(glyph): _ligature(words) for glyph, words in contexts.items()}
    repaired: dict[Line, Line | None] = {}
    for line in affected:
        texts = (_translated(line, index, table) for index in range(len(line.words)))
        words = [word._replace(text=text) for word, text in zip(line.words, texts, strict=True) if text]
        repaired[line] = Line(line.page, words) if words else None
    for page in pages:
        page.lines = [kept for line in page.lines if (kept := repaired.get(line, line))]


def _translated(line: Line, index: int, table: dict[int, str]) -> str:
    word = line.words[index]
    if not _PRIVATE.search(word.text):
        return word.text
    before, after = line.words[max(0, index - 1) : index], line.words[index + 1 : index + 2]
    if len(word.text) == 1 and before and before[0].text[-1].isdigit() and after and _CELSIUS.fullmatch(after[0].text):
        return "°"
    # One code can be a ligature in the text's font and a symbol in another.
    joined = [*(before if not word.spaced else []), word, *(other for other in after if not other.spaced)]
    if re.search("[A-Za-z]", "".join(other.text for other in joined if other.font.size == word.font.size)):
        return word.text.translate(table)
    if len(word.text) == 1 and after and index and after[0].text[0].isdigit():
        # A sign before a number must not vanish, or "5 ± 2" would read "5 2". In an exponent it is a minus.
        return "−" if line.is_raised(word) and line.is_raised(after[0]) else "\ufffd"
    return "•" if index == 0 and len(word.text) == 1 and after and after[0].spaced else _PRIVATE.sub("", word.text)


def _ligature(words: list[str]) -> str:
    text = " ".join(words[:300])
    votes = {ligature: len(re.findall(pattern, text)) for ligature, pattern in _LIGATURES.items()}
    best = max(votes, key=lambda ligature: votes[ligature])
    return best if votes[best] >= max(1, 0.1 * len(words[:300])) else ""


def _is_unclosed(last: str, after: str) -> bool:
    return last.count("(") > last.count(")") and after.partition(" ")[0].rstrip(".").endswith(")")


class Speller:
    """Decides how one line joins the next."""

    def __init__(self, pages: list[Page]) -> None:
        lines = [line.text for page in pages for line in page.lines]
        whole = [after.partition(" ")[2] if before.endswith("-") else after for before, after in pairwise(["", *lines])]
        whole = [line.rpartition(" ")[0] if line.endswith("-") else line for line in whole]
        self._words = Counter(_WORD.findall(" ".join(whole).lower()))
        self._pairs = {pair for word in self._words if "-" in word for pair in pairwise(word.split("-"))}
        self._parts = {part for pair in self._pairs for part in pair}
        breaks = [
            (head[2] + tail[1]).lower() in self._words
            for before, after in pairwise(lines)
            if before.endswith("-") and (head := _LAST_WORD.search(before[-40:])) and (tail := _FIRST_WORD.match(after))
        ]
        # Word processors break a line only at a hyphen that was there already.
        self._hyphenates = len(breaks) < 8 or sum(breaks) > 0.15 * len(breaks)

    def joint(self, before: str, after: str) -> tuple[int, str]:
        """How many characters to drop from the end of `before`, and what to put before `after`."""
        last = before[-200:].rpartition(" ")[2]
        address = _ADDRESS.search(before[-len(last) - 5 :])
        if (
            address
            and _GOES_ON.match(after)
            and (last[-1] in "/-_:=." or after[0] in "/._" or _is_unclosed(last, after))
        ):
            return 0, ""
        if last.endswith(("–", "—", "/")) and len(last) > 1:
            return 0, ""
        if not last.endswith("-") or len(last) == 1:
            return 0, " "
        head, tail = _LAST_WORD.search(last), _FIRST_WORD.match(after)
        if not head or not tail:
            return 0, ""
        if tail[1] in ("and", "or") and (head[2] + tail[1]).lower() not in self._words:
            return 0, " "  # "pre- and post-test"
        return int(self._is_one_word(head[2], tail[1], bool(head[1] or tail[2]))), ""

    def _is_one_word(self, head: str, tail: str, in_compound: bool) -> bool:
        first, second = head.lower(), tail.lower()
        if (first, second) in self._pairs:
            return self._words[first + second] > self._words[f"{first}-{second}"]
        if first + second in self._words:
            return True
        if not self._hyphenates or tail[0].isupper() != head[-1].isupper() or len(head) == 1:
            return False
        if _ENDS_COMPOUND.fullmatch(second) and first not in ("in", "un", "like", "other"):
            return False
        are_words = all(part in self._words or part in self._parts for part in (first, second))
        if _STARTS_COMPOUND.fullmatch(first) and len(second) > 3 and not _AFFIX.fullmatch(f"{first} {second}"):
            return False
        is_long = in_compound or min(len(first), len(second)) > 2
        return not (are_words and is_long) or bool(_AFFIX.fullmatch(f"{first} {second}"))
