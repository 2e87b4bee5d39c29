"""The text of one Markdown paragraph: emphasis, links, maths, code and Pandoc's citations."""

import html
import re

from citegist.drafts.model import Cite, CrossReference, Form, Key
from citegist.drafts.writer import MAX_NESTING, Writer
from citegist.text.tex import superscript, tex_to_text

# Pandoc's rule: punctuation belongs to a key only between its letters and digits.
KEY = r"\{[^{}\s]{1,500}+\}|\w(?:\w|[:.#$%&+?<>~/-](?=\w)|[:/](?=/)|(?<=\w)=(?=\w))*+"
_AT_KEY = re.compile(rf"(?<![\w\\/.@])(?P<suppressed>-)?@(?P<key>{KEY})?")
_CROSS_REFERENCE = re.compile(
    r"(?:fig|tbl|sec|eq|lst|thm|lem|cor|prp|cnj|def|exm|exr|sol|rem|alg|tip|nte|wrn|imp|cau|apx|supp(?:fig|tbl))[-:]",
    re.I,
)
_ATTRIBUTES = r"\{(?:[#.=-]|[\w-]+=)[^{}]{0,500}+\}"
_TARGET = r"\((?:[^()]|\([^()]{0,500}+\)){0,2000}+\)"
_TOKEN = re.compile(
    rf"""(?=[`$\\<&{{\[!^*_~@.-])(?:
      (?P<code>(?P<fence>`++)(?P<literal>.{{1,1000}}?)(?<!`)(?P=fence)(?!`)(?P<raw>\{{=\w+\}})?)
    | (?P<display>\$\$.{{1,5000}}?\$\$|\\begin\{{(?P<environment>[\w*]+)\}}.{{0,5000}}?\\end\{{(?P=environment)\}})
    | (?P<maths>\$(?!\s)(?:[^$\\]|\\.){{1,1000}}+(?<!\s)\$(?!\d)|\\\(.{{1,500}}?\\\))
    | (?P<bookdown>\\?@ref\((?P<label>[^()\s]{{1,200}})\)|\\(?:auto|eq|[cC])?ref\{{(?P<tex_label>[^{{}}]{{1,200}})\}})
    | (?P<tex_cite>\\cite(?P<variant>[tp]?)(?:\[[^\]]{{0,100}}\]){{0,2}}\{{(?P<tex_keys>[^{{}}]{{0,1000}})\}})
    | (?P<tex>\\[a-zA-Z]+(?:\{{[^{{}}]{{0,500}}\}})*)
    | (?P<escape>\\.)
    | (?P<address><(?:https?://|mailto:|[\w.+-]{{1,64}}@)[^\s<>]{{1,2000}}+>)
    | (?P<raised><sup>[^<>@]{{1,20}}</sup>|\^[^\s^\[\]]{{1,20}}\^)
    | (?P<dropped></?[a-zA-Z][\w-]*+(?:(?:\s+[\w-]+){{1,3}}=[^<>]{{0,1000}}+)?\ ?/?>
        |\{{\{{<.{{0,500}}?>\}}\}}|\{{%.{{0,500}}?%\}}
        |\[\^[^\]\s]{{1,100}}\]|{_ATTRIBUTES}|~~.{{1,500}}?~~)
    | (?P<computed>\{{\{{[^{{}}]{{1,200}}\}}\}})
    | (?P<lowered>~[^\s~]{{1,20}}~)
    | (?P<entity>&\#?\w{{1,10}};)
    | (?P<bracket>[!^]?\[)
    | (?P<emphasis>\*++|_++)
    | (?P<at>-?@)
    | (?P<dashes>---?|\.\.\.))""",
    re.X | re.S,
)
_BRACKET = re.compile(r"\\.|`[^`\n]{1,500}`|[\[\]]")
_AFTER_LINK_TEXT = re.compile(rf"{_TARGET}|\[[^\[\]@^\d]{{0,100}}\]|(?={_ATTRIBUTES})")
_LOCATOR = re.compile(r" ?\[(?P<locator>(?:pp?\.|chap|sec|vol|\d)[^\[\]@]{0,60})\](?![(\[{])")
_UNCLOSED = re.compile(rf"-?@(?:{KEY})?(?:;\s?(?:-?@(?:{KEY})?)?)*+")
_CODE = re.compile(r"`[^`]*`")
_EXECUTED = re.compile(r"r |\{\w+\} ")
_DASHES = {"---": "—", "--": "–", "...": "…"}


class InlineScanner:
    """`link_names` are the targets of links written "[name]"; `examples` are the labels of numbered examples."""

    def __init__(self, text: str, writer: Writer, link_names: set[str], examples: set[str]) -> None:
        self._text = text
        self._writer = writer
        self._link_names = link_names
        self._examples = examples
        self._closers: dict[int, int] = {}

    def plain(self, start: int, end: int) -> str:
        return self._writer.capture(lambda: self.paragraph(start, end))

    def paragraph(self, start: int, end: int) -> None:
        opened = []
        for bracket in _BRACKET.finditer(self._text, start, end):
            if bracket[0] == "[":
                opened.append(bracket.start())
            elif bracket[0] == "]" and opened:
                self._closers[opened.pop()] = bracket.start()
        self._scan(start, end, 0)

    def _scan(self, position: int, end: int, depth: int) -> None:
        while depth < MAX_NESTING and (token := _TOKEN.search(self._text, position, end)):
            self._copy(position, token.start())
            if token.lastgroup == "bracket":
                position = self._bracketed(token, end, depth + 1)
            elif token.lastgroup == "at":
                position = self._narrative(token, end)
            else:
                self._markup(token)
                position = token.end()
        if depth < MAX_NESTING:
            self._copy(position, end)

    def _copy(self, start: int, end: int) -> None:
        self._writer.copy(self._text[start:end], range(start, end))

    def _markup(self, token: re.Match[str]) -> None:
        writer, (start, end) = self._writer, token.span()
        match token.lastgroup:
            case "code" if _EXECUTED.match(token["literal"]):
                writer.write("…", start)
            case "code" if not token["raw"]:
                self._copy(*token.span("literal"))
            case "computed":
                writer.write("…", start)
            case "display":
                writer.display(start)
            case "maths":
                writer.write(tex_to_text(token[0]), start)
            case "tex" if "{" in token[0] or "TeX" in token[0] or tex_to_text(token[0]) != token[0][1:]:
                writer.write(tex_to_text(token[0]), start)
            case "bookdown":
                is_named = token[0].startswith(("\\auto", "\\c", "\\C"))
                writer.mark(
                    CrossReference((token["label"] or token["tex_label"],), "named" if is_named else "number"), start
                )
            case "tex_cite":
                names = re.compile(r"[^\s,]+").finditer(self._text, *token.span("tex_keys"))
                form: Form = "narrative" if token["variant"] == "t" else "parenthetical"
                writer.mark(Cite(tuple(Key(name[0], *name.span()) for name in names), start, end, form), start)
            case "escape":
                self._copy(start + 1, end)
            case "address" | "lowered":
                self._copy(start + 1, end - 1)
            case "raised":
                writer.write(superscript(re.sub(r"</?sup>|\^", "", token[0])), start)
            case "entity":
                writer.write(html.unescape(token[0]), start)
            case "dashes":
                writer.write(_DASHES[token[0]], start)
            case "dropped" if token[0].startswith("<br"):
                writer.write(" ", start)
            case "emphasis":
                before, after = self._text[start - 1 : start] or " ", self._text[end : end + 1] or " "
                inside_word = before.isalnum() and after.isalnum() and (token[0][0] == "_" or before.isdigit())
                if inside_word or (before.isspace() and after.isspace()):
                    self._copy(start, end)

    def _bracketed(self, token: re.Match[str], end: int, depth: int) -> int:
        start, inside = token.span()
        closer = self._closers.get(inside - 1, end)
        if closer >= end:
            typed = _UNCLOSED.match(self._text, inside, end)
            if not typed:
                self._copy(start, inside)
                return inside
            self._mark(list(_AT_KEY.finditer(self._text, *typed.span())), inside - 1, typed.end(), is_closed=False)
            return typed.end()
        link = _AFTER_LINK_TEXT.match(self._text, closer + 1, end)
        if token[0] == "^[" or (token[0] == "![" and link):
            with self._writer.inside("aside"):
                self._scan(inside, closer, depth)
            if link and token[0] == "![":
                self._writer.draft.images.extend(link[0][1:-1].split()[:1])
            return link.end() if link and token[0] == "![" else closer + 1
        self._copy(start, inside - 1)
        content = self._text[inside:closer]
        if not link and "@" in content and "[" not in content and (found := self._keys(inside, closer)):
            self._mark(found, inside - 1, closer + 1)
        elif link or content.lower() in self._link_names:
            self._scan(inside, closer, depth)
        else:
            self._copy(inside - 1, inside)
            return inside
        return link.end() if link else closer + 1

    def _keys(self, start: int, end: int) -> list[re.Match[str]]:
        code = [found.span() for found in _CODE.finditer(self._text, start, end)]
        return [
            found
            for found in _AT_KEY.finditer(self._text, start, end)
            if (found["key"] or self._text[found.end()] in "];") and not any(a < found.start() < b for a, b in code)
        ]

    def _mark(self, found: list[re.Match[str]], start: int, end: int, is_closed: bool = True) -> None:
        keys = [_key(each) for each in found if each["key"]]
        labels = tuple(key.name for key in keys if _CROSS_REFERENCE.match(key.name))
        if labels:
            self._writer.mark(CrossReference(labels, "number" if found[0]["suppressed"] else "named"), start)
        if labels and len(labels) == len(keys):
            return
        prefix = self.plain(start + 1, found[0].start())
        suffix = self.plain(found[-1].end(), end - 1).removeprefix("{}").strip(",; ") if is_closed else ""
        form: Form = "year" if all(each["suppressed"] for each in found) else "parenthetical"
        cited = tuple(key for key in keys if key.name not in labels)
        self._writer.mark(Cite(cited, start, end, form, prefix, suffix, is_closed), start)

    def _narrative(self, token: re.Match[str], end: int) -> int:
        start = token.start()
        found = _AT_KEY.match(self._text, start, end)
        if not found and token[0] == "-@":
            self._copy(start, start + 1)
            return start + 1
        if not found or not found["key"]:
            self._copy(*token.span())
            return token.end()
        key = _key(found)
        if key.name in self._examples:
            self._writer.mark(CrossReference((key.name,), "number"), start)
        elif _CROSS_REFERENCE.match(key.name):
            # pandoc-crossref and fignos leave the word "Figure" to the author.
            is_named = "-" in key.name[:8].partition(":")[0] and not found["suppressed"]
            self._writer.mark(CrossReference((key.name,), "named" if is_named else "number"), start)
        else:
            locator = _LOCATOR.match(self._text, found.end(), end)
            form: Form = "year" if found["suppressed"] else "narrative"
            stop = (locator or found).end()
            self._writer.mark(Cite((key,), start, stop, form, suffix=locator["locator"] if locator else ""), start)
            return stop
        return found.end()


def _key(found: re.Match[str]) -> Key:
    start, end = found.span("key")
    is_braced = found["key"].startswith("{")
    return Key(found["key"].strip("{}"), start + is_braced, end - is_braced)
