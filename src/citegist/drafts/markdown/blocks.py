"""The blocks of a Markdown file. Libraries give no source offsets inside a paragraph, so this is our own."""

import re

import yaml

from citegist.drafts.identifiers import identified_work
from citegist.drafts.markdown import metadata
from citegist.drafts.markdown.inline import KEY, InlineScanner
from citegist.drafts.model import Cite, Context, DefinedKey, Draft, Key, Label, Step
from citegist.drafts.writer import Writer
from citegist.paper import Reference
from citegist.text.identifiers import find_year

_FRONT_MATTER = re.compile(r"\s*+---[ \t]*\n(?=\s*[\w#])(?P<fields>.*?)^(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_TITLE_BLOCK = re.compile(r" ?%(?P<title>.*)\n(?:%(?P<author>.*)\n)?(?:%(?P<date>.*)\n)?")
_NOT_TEXT = re.compile(
    r"""^[ \t>]{0,12}(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+)(?P<info>[^\n]*).*?(?:^[ \t>]*(?P=fence)[`~]*[ \t]*$|\Z)
    | (?P<code>`[^`\n]{1,500}`)
    | (?<=\n\n)---[ \t]*\n[\w-]+:\s.{0,5000}?^(?:---|\.\.\.)[ \t]*$
    | <!--.*?(?:-->|\Z) | \{\#[\#\s](?:(?!\{\#).){0,5000}?\#\}
    | <(?P<tag>script|style|pre)\b.*?(?:</(?P=tag)>|\Z)""",
    re.X | re.S | re.M,
)
_CHUNK_LABEL = re.compile(r"^#\| *label: *((?:fig|tbl)-[\w-]+)|\A[^\n]*\{r[ ,]+([\w-]+)[^\n]*fig\.cap", re.M)
_CHUNK_CAPTION = re.compile(r"^#\| *(?:fig|tbl)-cap: *(.+)", re.M)
_CHILD = re.compile(r"""\bchild\s*[=:]\s*(c\([^)]*\)|["'][^"']+["']|\S+\.[Rrq]?md)""")
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_BLOCK = re.compile(
    r"""(?P<blank>[\s>]*$)
    | \ {0,3}(?P<hashes>\#{1,6})[ \t]+(?P<heading>.*)
    | (?P<underline>\ {0,3}(?:=+|-+)\s*$)
    | (?P<rule>\ {0,3}(?:[*_]\ *){3,}$)
    | \s*:{3,}(?P<div>.*)
    | \s*\{\{<\s*include\s+(?P<include>[^>]+?)\s*>\}\}
    | \ {0,3}\[@(?P<alias>[^\]\s]+)\]:\s*(?P<identifier>\S+)
    | (?P<note>\ {0,3}\[\^[^\]]+\]:|\s*(?:[Tt]able)?:\ |\s*\|\ ?|\s*(?=\+[-=:]{3}|<table|<figure|<video))
    | (?P<link>\ {0,3}\[[^\]]+\]:\s*\S+(?:\s+["'(].*)?\s*$)
    | (?P<item>[\s>]*(?:[-*+~]|(?:\d{1,3}|\#|[a-z]|[ivx]{2,4})[.)]|\((?:@[\w-]*|\w{1,3})\))[ \t]+(?:\[[\ xX]\]\ )?)
    | (?P<text>[ \t>]*)""",
    re.X,
)
_TABLE_RULE = re.compile(
    r"[ \t]*+\|?[ :]*+-{2,}+[ :]*+(?:[|+ ][ :]*+-{2,}+[ :]*+)++\|?\s*$|[ \t]*:?-{2,}:? +-{2}[ -]*$"
)
_LABEL = re.compile(
    r"\{[^{}\n]{0,100}?#([\w:.-]+)[^{}]{0,500}\}|\(\\#([\w:-]+)\)|\\label\{([^{}]+)\}|^\(@([\w-]+)\) ", re.M
)
_KINDS = {"fig": "figure", "tbl": "table", "tab": "table", "eq": "equation", "lst": "listing", "thm": "theorem"}
_KINDS |= {"lem": "lemma", "cor": "corollary", "prp": "proposition", "def": "definition", "exm": "example"}
_LINK_NAME = re.compile(r"^(?: {0,3}\[([^\]\n^@]+)\]:|#+ +([^\n{]+))", re.M)
_EXAMPLE = re.compile(r"^ {0,3}\(@([\w-]+)\) ", re.M)


def parse_markdown(text: str, context: Context) -> Draft:
    return _Parser(text).parse()


def _blanked(found: re.Match[str]) -> str:
    return found[0] if found["code"] else " " * len(found[0])


class _Parser:
    def __init__(self, source: str) -> None:
        self._source = source
        self._front = _FRONT_MATTER.match(source) or _TITLE_BLOCK.match(source)
        self._start = self._front.end() if self._front else 0
        self._text = source[: self._start] + _NOT_TEXT.sub(_blanked, source[self._start :])
        self._writer = Writer()
        self._draft = self._writer.draft
        names = {(link or heading).strip().lower() for link, heading in _LINK_NAME.findall(self._text)}
        self._inline = InlineScanner(self._text, self._writer, names, set(_EXAMPLE.findall(self._text)))
        self._chunks = [found for found in _NOT_TEXT.finditer(source, self._start) if found["fence"]][::-1]
        # The lines of the open paragraph, without their list and quotation marks.
        self._lines: list[tuple[int, int]] = []
        self._is_aside = False
        self._divs: list[int] = []
        # What an indented block continues: a list item or a footnote. Otherwise it is code.
        self._container = ""
        self._in_ruled_table = False

    def parse(self) -> Draft:
        if self._front and self._front.re is _FRONT_MATTER:
            self._yaml(self._front["fields"], self._front.start("fields"))
        elif self._front:
            self._draft.title = self._inline.plain(*self._front.span("title")) or None
            metadata.describe(self._draft, {"author": yaml.ScalarNode("", self._front["author"] or "")})
            self._draft.year = find_year(self._front["date"])
        for line in _LINE.finditer(self._text, self._start):
            while self._chunks and self._chunks[-1].start() < line.end():
                self._chunk(self._chunks.pop())
            self._line(*line.span())
        self._flush()
        return self._writer.finish()

    def _line(self, start: int, end: int) -> None:
        block = _BLOCK.match(self._text, start, end)
        assert block
        kind = block.lastgroup
        is_indented = self._text.startswith(("    ", "\t"), start) and not self._source[start:end].startswith("<")
        if kind == "blank":
            # A line that held only a comment does not end its paragraph.
            if not self._source[start:end].strip(" \t\n>") or "\n" in self._source[start : end - 1]:
                self._flush()
        elif kind == "underline" or _TABLE_RULE.match(self._text, start, end):
            self._ruled(block, end)
        elif kind == "text" or (
            kind == "item" and self._lines and not self._container and block[0].strip()[-1] in ".)"
        ):
            if not self._lines and is_indented and not self._container and self._source[start] in " \t":
                return
            if not self._lines:
                self._container = self._container if self._text[start] in " \t" else ""
                self._is_aside = self._container == "note" or self._in_ruled_table
            self._lines.append((block.end() if kind == "text" else start, end))
        elif kind in ("item", "note"):
            if block[0].strip() == ":" and self._lines and not self._is_aside:
                kind = "item"  # A definition under its term, not a table's caption.
            self._flush()
            self._container, self._is_aside = kind, kind == "note" or self._in_ruled_table
            self._labels(start, block.end())
            self._lines.append((block.end(), end))
        else:
            self._flush()
            self._container = ""
            self._directive(block, start, end)

    def _ruled(self, block: re.Match[str], end: int) -> None:
        """A line of dashes underlines a heading, is part of a table, or is a rule."""
        if block["underline"] and len(self._lines) == 1 and not self._is_aside:
            start, stop = self._lines.pop()
            self._heading(start, stop, 1 if "=" in block[0] else 2)
            return
        is_followed = bool(self._text[end : end + 200].partition("\n")[0].strip())
        if not is_followed or (not self._lines and block["underline"] and len(block[0]) > 10):
            self._in_ruled_table = is_followed
        self._is_aside = self._is_aside or not block["underline"]
        if is_followed and self._is_aside:
            self._lines.append((end, end))
        else:
            self._flush()

    def _directive(self, block: re.Match[str], start: int, end: int) -> None:
        match block.lastgroup:
            case "heading":
                self._heading(*block.span("heading"), len(block["hashes"]))
            case "include":
                self._writer.include(block["include"].strip("\"'"), start)
            case "identifier":
                work = identified_work(block["identifier"], block["alias"]) or Reference(key=block["alias"])
                self._draft.defined.append(DefinedKey(block["alias"], start, work))
            case "div" if block["div"].strip(": "):
                self._labels(start, end)
                self._divs.append(self._writer.depth)
                if re.search(r"#(?:fig|tbl|lst)-|column-margin|\baside\b|layout", block["div"]):
                    self._writer.push("aside")
                elif re.search(r"\babstract\b", block["div"]):
                    self._writer.push("abstract")
            case "div" if self._divs:
                self._writer.unwind(self._divs.pop())

    def _heading(self, start: int, end: int, level: int) -> None:
        self._in_ruled_table = False
        is_numbered = not re.search(r"\{[^}]*(?:\.unnumbered|(?<![\w-])-(?![\w-]))", self._text[start:end])
        self._writer.heading(self._inline.plain(start, end).rstrip("# "), level, start, is_numbered)
        for label in _LABEL.finditer(self._text, start, end):
            self._draft.blocks.append(Label(label[label.lastindex or 0], label.start()))

    def _flush(self) -> None:
        if not self._lines:
            return
        start, end = self._lines[0][0], self._lines[-1][1]
        is_quoted = ">" in self._text[max(0, start - 4) : start].rpartition("\n")[2]
        depth = self._writer.depth
        # What a template would print cannot be known.
        if self._is_aside or "{%" in self._text[start:end]:
            self._writer.push("aside")
        for span in self._lines if is_quoted else [(start, end)]:
            self._inline.paragraph(*span)
        self._writer.end_paragraph()
        self._writer.unwind(depth)
        self._labels(start, end)
        self._lines, self._is_aside = [], False

    def _labels(self, start: int, end: int) -> None:
        for label in _LABEL.finditer(self._text, start, end):
            self._label(label[label.lastindex or 0], label.start())

    def _label(self, name: str, offset: int) -> None:
        kind = _KINDS.get(re.split("[-:]", name)[0], "item")
        self._draft.blocks += Step(kind), Label(name, offset, kind)

    def _chunk(self, chunk: re.Match[str]) -> None:
        self._flush()
        if "{" not in chunk["info"]:
            return
        if label := _CHUNK_LABEL.search(chunk[0]):
            self._label(label[1] or f"fig:{label[2]}", chunk.start())
        for caption in _CHUNK_CAPTION.finditer(self._source, *chunk.span()):
            with self._writer.inside("aside"):
                InlineScanner(self._source, self._writer, set(), set()).paragraph(*caption.span(1))
        if children := _CHILD.search(chunk[0]):
            for name in re.findall(r"""[^"'(),\s]+\.[Rrq]?md""", children[1]):
                self._writer.include(name, chunk.start())

    def _yaml(self, text: str, offset: int) -> None:
        fields = metadata.read_fields(text)
        metadata.describe(self._draft, {name: node for name, (node, _) in fields.items()})
        spans = {}
        for name, (node, base) in fields.items():
            if isinstance(node, yaml.ScalarNode) and name in ("abstract", "nocite"):
                start, end = offset + base + node.start_mark.index, offset + base + node.end_mark.index
                if node.style in ("|", ">"):
                    start = self._text.find("\n", start, end) + 1 or end
                spans[name] = (start + 1, end - 1) if node.style in ("'", '"') else (start, end)
        # Titles are read from their values, in which YAML has undone its escapes.
        titles = (metadata.scalar(fields[name][0]) for name in ("title", "subtitle") if name in fields)
        plain = (InlineScanner(title, Writer(), set(), set()).plain(0, len(title)) for title in titles)
        self._draft.title = ": ".join(filter(None, plain)) or None if "title" in fields else None
        if "abstract" in spans:
            with self._writer.inside("abstract"):
                self._inline.paragraph(*spans["abstract"])
        if "nocite" in spans:
            keys = re.compile(rf"@({KEY})").finditer(self._text, *spans["nocite"])
            self._draft.cites.append(Cite(tuple(Key(key[1], *key.span(1)) for key in keys), *spans["nocite"], "silent"))
        listed, base = fields.get("references", (None, 0))
        for item in metadata.items(listed):
            if work := metadata.listed_work(item):
                self._draft.defined.append(DefinedKey(work.key or "", offset + base + item.start_mark.index, work))
