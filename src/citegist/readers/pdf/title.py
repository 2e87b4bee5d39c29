"""The title and the authors, from the top of the first page."""

import re
from collections import Counter

from rapidfuzz import fuzz

from citegist.readers.pdf.blocks import Block
from citegist.readers.pdf.layout import Document, Line
from citegist.readers.pdf.norms import Norms
from citegist.readers.pdf.prose import NOTICE
from citegist.readers.pdf.section_names import BACK_MATTER, MAIN_SECTION, bare_name
from citegist.readers.pdf.signs import CAPTION, wordiness
from citegist.text.names import CAPITAL, PARTICLE, family_first, squash
from citegist.text.stopwords import STOPWORDS

_NOTE_SIGNS = "*∗†‡⋆ "
_GENRE = re.compile(
    r"(?:original|research|review|regular|short|brief|full|case|data|open|access|article|papers?|reports?|"
    r"communications?|letters?|editorial|perspective|commentary|opinion|technical|notes?|preprint|manuscript|accepted)+"
)
_SUPPLEMENT = re.compile(r"(?:online |electronic )?(?:supplement(?:ary|al)?|supporting)\b", re.I)
_MASTHEAD = re.compile(
    r"^(?:\w+ ){0,2}(?:Journal|Proceedings|Transactions|Annals) o[fn]\b|\bISSN\b|https?:|www\.|@|\bVol(?:\.|ume) ?\d|"
    r"^(?:Published|Under review|Submitted|Accepted|Preprint) (?:as|in|to|at|for)\b|"
    r"^(?:The )?University of \w+$|arXiv:",
    re.I,
)
AFFILIATION = re.compile(
    r"\b(?:Univ|Institut|Department|Dept\b|School|College|Facult|Laborator|Labs?\b|Cent(?:er|re)\b|Hospital|Academy|"
    r"Research\b|Inc\b|Ltd\b|Corporation|Division|Group\b|Sciences?\b|Technolog|Engineering|Intelligence|Street|Road\b|"
    r"USA\b|UK\b|United |AI\b|Foundation|Society|Team\b|Program|Thesis|Dissertation|Doctor|Submitted)",
    re.I,
)
_NAME_PART = rf"(?:{CAPITAL}[^\W\d_]*(?:[-’'][^\W\d_]+)*\.?(?:-?{CAPITAL}\.)*|{PARTICLE})"
_NAME = re.compile(rf"(?={CAPITAL}){_NAME_PART}(?: {_NAME_PART}){{1,4}}(?<=[^\W\d_]{{2}})")
_BETWEEN_NAMES = re.compile(
    r"[,;·•|&\d*∗†‡§¶⋆#✉]|\b(?:and|AND|[Bb]y|M\.?D|Ph\.?D|MSc|MPH|Dr|Prof)\b\.?|\(.*?\)|\[.*?\]"
)


def find_title(blocks: list[Block], document: Document, norms: Norms, heads: list[Line]) -> Block | None:
    """The most prominent block near the top that is no journal's name. The file's own idea of its title helps."""
    page = document.pages[blocks[0].page - 1]
    roots = [mark.title for mark in document.outline if mark.level == 1]
    hints = [squash(text) for text in [document.metadata.get("Title", ""), *(roots if len(roots) == 1 else [])]]
    hints = [hint for hint in hints if len(hint) > 15]
    running = [squash(line.text) for line in heads if line.page != page.number and re.search(r"\d", line.text)][:12]
    candidates = _title_candidates([block for block in blocks if block.page == page.number], norms)

    def prominence(block: Block) -> float:
        letters, words = squash(block.text), len(block.text.split())
        score = min(block.size / norms.font.size, 2.2) + 0.12 * block.font.is_bold + 0.5 * block.top / page.height
        score += 2 * any(fuzz.ratio(letters, hint) > 85 for hint in hints)
        score -= {1: 0.9, 2: 0.5, 3: 0.15}.get(words, 0) + (words > 40)
        score -= 0.8 * (words < 7 and any(letters in head for head in running))
        return score - 1.5 * bool(_MASTHEAD.search(block.text) or NOTICE.search(block.text))

    title = max(candidates, key=prominence, default=None)
    if title is None:
        return None
    # A supplement must not pass for its paper.
    for block in blocks:
        is_beside = block.is_above(title, 6 * title.size) or title.is_above(block, 4 * title.size)
        if is_beside and _SUPPLEMENT.match(block.text) and len(block.text) < 45 and not _SUPPLEMENT.match(title.text):
            return Block([*block.lines, *title.lines])
    return title


def spell_title(printed: str, document: Document) -> str:
    """Where the metadata has the same letters, it also has their true case, hyphens and spaces."""
    stated = " ".join(document.metadata.get("Title", "").split())
    is_sound = not stated.isupper() and not stated.islower() and " " in stated and not re.search(r"[<&\\{$_]", stated)
    printed = printed.rstrip(_NOTE_SIGNS)
    is_richer = printed.isupper() or (printed.isascii() and len(stated) >= len(printed))
    return stated if is_sound and is_richer and squash(stated) == squash(printed) else printed


def recased(title: str, prose: list[str]) -> str:
    """A title in capitals gets the case that its words have in the paper, so that "QANet" and "DNA" keep theirs."""
    if not title.isupper() or len(title.split()) < 3:
        return title
    spellings = Counter[str](re.findall(r"\w+", " ".join(prose))).most_common()
    usual = {word.upper(): word for word, _ in reversed(spellings)}
    usual |= {word.upper(): word for word, _ in spellings if word.islower()}

    def cased(found: re.Match[str]) -> str:
        word, before = usual.get(found[0], found[0].lower()), title[: found.start()].rstrip()
        is_minor = (word.lower() in STOPWORDS and len(word) < 5) or before.endswith(("'", "’"))
        if is_minor and before[-1:] not in ":?.":
            return word.lower() if word.istitle() else word
        return word.capitalize() if word.islower() else word

    return re.sub(r"\w+", cased, title)


def _title_candidates(blocks: list[Block], norms: Norms) -> list[Block]:
    joined: list[Block] = []
    for block in blocks:
        lines = [_without_badge(line) for line in block.lines if not _GENRE.fullmatch(squash(line.text))]
        if not lines:
            continue
        block = Block(lines)
        if joined and _is_same_title(joined[-1], block, norms):
            block = Block([*joined.pop().lines, *lines])
        joined.append(block)
    return [
        block
        for block in joined
        if len(block.lines) <= 7
        and block.size > 0.95 * norms.font.size
        and wordiness(block.text) > 0.3
        and not CAPTION.match(block.text)
        and not MAIN_SECTION.fullmatch(bare_name(block.text))
        and not BACK_MATTER.fullmatch(bare_name(block.text))
    ]


def _without_badge(line: Line) -> Line:
    """A label such as "OPEN" may share the title's baseline."""
    words = [word for word in line.words if word.font == line.font or not _GENRE.fullmatch(word.text.lower())]
    return line if len(words) == len(line.words) else Line(line.page, words)


def _is_same_title(above: Block, block: Block, norms: Norms) -> bool:
    is_large = block.size > 1.15 * norms.font.size
    is_label = bool(_SUPPLEMENT.match(above.text)) and (len(above.text) < 45 and is_large)
    if is_label or (above.text.endswith(":") and is_large):
        return above.is_above(block, 4 * above.size)
    is_alike = above.size == block.size and (above.font.is_bold, is_large) == (block.font.is_bold, True)
    return is_alike and above.is_above(block, 1.7 * block.size)


def find_authors(blocks: list[Block]) -> tuple[str, ...]:
    """The names in the blocks between the title and the abstract, in the font of the first of them."""
    authors: list[str] = []
    style = None
    for lines in (block.lines for block in blocks):
        pieces: list[str] = []
        for line in lines:
            if "@" in line.text:
                words = [word for word in line.words if word.font.name == line.words[0].font.name]
                line = line if any("@" in word.text for word in words) else Line(line.page, words)
            parts = _parts(line)
            names = [part for part in parts if _is_name(part)]
            is_byline = names and 2 * len(names) >= len(parts) and not AFFILIATION.search(line.text)
            if style is None and is_byline:
                style = line.font.name, line.size
            if style != (line.font.name, line.size):
                continue
            if (AFFILIATION.search(line.text) and not names) or "@" in line.text:
                break
            is_wrapped = pieces and parts and (len(pieces[-1].split()) == 1 or pieces[-1].endswith("."))
            if is_wrapped or (pieces and parts and len(parts[0].split()) == 1):
                parts[0] = f"{pieces.pop()} {parts[0]}"
            pieces.extend(parts)
        authors.extend(piece.title() if piece.isupper() else piece for piece in pieces if _is_name(piece))
    return tuple(dict.fromkeys(map(family_first, authors)))


def _parts(line: Line) -> list[str]:
    """The line cut at commas, affiliation marks and wide spaces."""
    text = ""
    for word, gap in zip(line.words, [0, *line.gaps()], strict=True):
        is_mark = line.is_raised(word) or word.font.is_maths
        text += "," if is_mark else (", " if gap > 0.8 else " " * word.spaced) + word.text
    return [part for piece in _BETWEEN_NAMES.split(text) if len(part := piece.strip()) > 1]


def _is_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text)) and not AFFILIATION.search(text) and not _GENRE.fullmatch(squash(text))
