"""One pass over Typst markup, and over the calls that give a paper its title, figures and bibliography."""

import re

from citegist.drafts.bylines import names_in
from citegist.drafts.model import Cite, Context, CrossReference, Draft, Include, Key, Label, Macro, Step
from citegist.drafts.typst import patterns
from citegist.drafts.typst.symbols import maths_to_text, symbol
from citegist.drafts.typst.syntax import STATEMENTS, STRING, Argument, Span, Syntax
from citegist.drafts.writer import MAX_NESTING, Writer
from citegist.text.identifiers import find_doi, find_year
from citegist.text.tex import superscript


def parse_typst(text: str, context: Context) -> Draft:
    parser = _Parser(text, context)
    parser.markup(0, len(text))
    return parser.writer.finish()


class _Parser:
    def __init__(self, text: str, context: Context) -> None:
        self.writer = Writer()
        self._draft = self.writer.draft
        self._text = text
        self._syntax = Syntax(text)
        self._labels = context.labels | {found["label"] for found in patterns.OPAQUE.finditer(text) if found["label"]}
        self._macros = dict(context.macros)
        self._values: dict[str, Span] = {}
        self._latest_kind = "section"
        self._nesting = 0

    def markup(self, position: int, end: int) -> None:
        if self._nesting >= MAX_NESTING:
            return
        self._nesting += 1
        while token := patterns.TOKEN.search(self._text, position, end):
            self._copy(position, token.start())
            position = self._token(token, end)
        self._copy(position, end)
        self._nesting -= 1

    def _copy(self, start: int, end: int) -> None:
        self.writer.copy(self._text[start:end], range(start, end))

    def _token(self, token: re.Match[str], limit: int) -> int:
        writer, (start, end) = self.writer, token.span()
        match token.lastgroup:
            case "line" if token["equals"]:
                stop = self._text.find("\n", end, limit)
                return self._heading(len(token["equals"]), start, (end, limit if stop < 0 else stop))
            case "line" | "blank":
                writer.end_paragraph()
            case "escape":
                writer.write(chr(int(token[0][3:-1], 16)) if len(token[0]) > 2 else token[0][1], start)
            case "url":
                self._copy(start, end)
            case "raw" if not token[0].startswith("```"):
                self._copy(start + 1, end - 1)
            case "maths" if token[0][1].isspace() and token[0][-2].isspace():
                writer.display(start)
                self._step("equation")
            case "maths":
                writer.write(maths_to_text(token[0][1:-1]), start)
            case "label":
                self._draft.blocks.append(Label(token["label"], start, self._latest_kind))
            case "reference":
                return self._reference(token, limit)
            case "code":
                return min(limit, self._expression(token["code"], start, end, limit))
            case "emphasis" if self._text[start - 1 : start].isalnum() and self._text[end : end + 1].isalnum():
                self._copy(start, end)
            case "shorthand":
                writer.write(patterns.SHORTHANDS[token[0]], start)
        return end

    def _heading(self, level: int, offset: int, title: Span) -> int:
        self.writer.end_paragraph()
        self._latest_kind = "section"
        first = len(self._draft.blocks)
        text = self.writer.capture(lambda: self.markup(*title))
        labels, self._draft.blocks[first:] = self._draft.blocks[first:], []
        self.writer.heading(text, level, offset)
        self._draft.blocks.extend(labels)
        return title[1]

    def _step(self, kind: str) -> None:
        self._latest_kind = kind
        self._draft.blocks.append(Step(kind))

    def _is_label(self, name: str) -> bool:
        return name in self._labels or bool(patterns.LOOKS_LIKE_LABEL.match(name))

    def _reference(self, token: re.Match[str], limit: int) -> int:
        start, end = token.span()
        keys = [Key(token["reference"], *token.span("reference"))]
        is_label = self._is_label(keys[0].name)
        # Typst prints citations that follow each other as one group.
        while (
            not is_label
            and (more := patterns.NEXT_REFERENCE.match(self._text, end, limit))
            and not self._is_label(more[1])
        ):
            keys.append(Key(more[1], *more.span(1)))
            end = more.end()
        supplement = ""
        if self._text.startswith("[", end, limit):
            closer = self._syntax.closer(end)
            supplement, end = self._plain(end, closer + 1), min(limit, closer + 1)
        if is_label:
            self.writer.mark(CrossReference((keys[0].name,), "named"), start)
        else:
            self._draft.unresolved.update(key.name for key in keys)
            self.writer.mark(Cite(tuple(keys), start, end, suffix=supplement), start)
        return end

    def _expression(self, name: str, start: int, position: int, limit: int) -> int:
        text, syntax = self._text, self._syntax
        if name in STATEMENTS:
            end = syntax.end_of_item(position, limit, "\n;]")
            self._statement(name, start, position, end)
            return end + text.startswith(";", end)
        if not name and (string := re.compile(STRING).match(text, position, limit)):
            self._value(*string.span())
            return string.end()
        if not name and text[position] in "({":
            self._aside(position + 1, syntax.closer(position))
            return syntax.closer(position) + 1
        arguments: list[Argument] = []
        end = position
        while text.startswith(("(", "["), end, limit):
            closer = syntax.closer(end)
            arguments += syntax.arguments(end) if text[end] == "(" else [Argument("", end, closer + 1)]
            end = closer + text.startswith((")", "]"), closer)
        if end > position:
            self._call(name, arguments, start, end)
        elif name.startswith("sym."):
            self.writer.write(symbol(name[4:]), start)
        else:
            self._draft.unresolved.add(name)
            self.writer.write(self._macros.get(name, Macro("")).body, start)
        return end + text.startswith(";", end)

    def _statement(self, keyword: str, offset: int, start: int, end: int) -> None:
        text = self._text
        if keyword in ("include", "import"):
            for target in self._syntax.strings(start, end)[:1]:
                if keyword == "include":
                    self.writer.include(target, offset)
                elif not target.startswith("@"):
                    self._draft.blocks.append(Include(target, offset, "aside", definitions_only=True))
        elif (
            keyword == "let"
            and (named := patterns.DEFINITION.match(text, start, end))
            and text.startswith(("[", '"'), named.end())
        ):
            span = self._values[named["name"]] = named.end(), start + len(text[start:end].rstrip())
            self._macros[named["name"]] = self._draft.macros[named["name"]] = Macro(self._plain(*span))
        elif re.match(r"show\s*:|set\s+document\(", text[offset + 1 : offset + 20]) and "(" in text[start:end]:
            call = re.compile(r"[\w-]\(").search(text, start, end)
            self._title_page(self._syntax.arguments(call.end() - 1) if call else [])
        else:
            self._aside(start, end)

    def _call(self, name: str, arguments: list[Argument], start: int, end: int) -> None:
        named = {argument.name: (argument.start, argument.end) for argument in arguments}
        unnamed = [(argument.start, argument.end) for argument in arguments if not argument.name]
        if name == "cite":
            self._cite(unnamed, named, start, end)
        elif name in ("bibliography", "image"):
            paths = [path for span in unnamed[:1] for path in self._syntax.strings(*span)]
            (self._draft.images if name == "image" else self._draft.bibliographies).extend(paths)
        elif name == "ref" and unnamed:
            self.writer.mark(CrossReference((self._text[slice(*unnamed[0])].strip("<>"),), "named"), start)
        elif name == "heading" and unnamed:
            level = self._text[slice(*named.get("level", named.get("depth", (0, 0))))]
            self._latest_kind = "section"
            self.writer.heading(self._plain(*unnamed[-1]), int(level[0]) if level[:1].isdecimal() else 1, start, False)
        elif name in patterns.ASIDES or name in patterns.UNPRINTED:
            for argument in arguments:
                self._aside(argument.start, argument.end)
            if name == "figure":
                self._step("table" if any(self._text.startswith("table", span[0]) for span in unnamed) else "figure")
        elif name == "title" and unnamed:
            self._draft.title = self._plain(*unnamed[0]) or self._draft.title
        elif name == "abstract" and unnamed:
            with self.writer.inside("abstract"):
                self._value(*unnamed[-1])
        elif "title" in named and named.keys() & {"author", "authors", "abstract"}:
            self._title_page(arguments)
        elif name == "align" and (title := self._large_text(start, end)):
            self._draft.title = self._draft.title or title
        elif name == "super" and unnamed:
            self.writer.write(superscript(self._plain(*unnamed[0])), start)
        else:
            if name in patterns.BLOCKS:
                self.writer.end_paragraph()
            contents = [span for span in unnamed if self._text[span[0]] == "["]
            printed = contents or (unnamed if name in ("link", "text", "emph", "strong", "raw", "smallcaps") else [])
            write = self._value if printed else self._aside
            for span in printed or unnamed:
                write(*span)
            if name in patterns.BLOCKS:
                self.writer.end_paragraph()
            if name in patterns.THEOREMS:
                self._step(name)

    def _cite(self, unnamed: list[Span], named: dict[str, Span], start: int, end: int) -> None:
        found = (patterns.CITED_LABEL.search(self._text, *span) for span in unnamed if self._text[span[0]] != "[")
        keys = tuple(Key(key[key.lastindex or 0], *key.span(key.lastindex or 0)) for key in found if key)
        form = patterns.FORMS.get(self._text[slice(*named.get("form", (0, 0)))], "parenthetical")
        suffix = self._plain(*named["supplement"]) if "supplement" in named else ""
        cite = Cite(tuple(key for key in keys if key.name), start, end, form, "", suffix, self._text[end - 1] in ")]")
        self.writer.mark(cite, start)

    def _large_text(self, start: int, end: int) -> str:
        """With no template, the title is the first large text that is centred."""
        large = patterns.LARGE_TEXT.search(self._text, start, end)
        if not large or start > 5000 or self._draft.headings or "Abstract" in self._text[start:end]:
            return ""
        return self._plain(large.end() - 1, end)

    def _title_page(self, arguments: list[Argument]) -> None:
        draft = self._draft
        for name, start, end in arguments:
            if name == "title":
                draft.title = self._plain(start, end) or draft.title
            elif name in ("author", "authors"):
                draft.authors = [
                    person for item in self._items(start, end) for person in names_in([item])
                ] or draft.authors
            elif name in ("keywords", "index-terms"):
                draft.keywords = self._items(start, end)
            elif name in ("year", "date"):
                draft.year = find_year(self._text[start:end])
            elif name == "doi":
                draft.doi = find_doi(self._text[start:end])
            elif name == "abstract":
                with self.writer.inside("abstract"):
                    self._value(start, end)
            else:
                self._aside(start, end)

    def _items(self, start: int, end: int, depth: int = 0) -> list[str]:
        """The texts in an array. A dictionary stands for its `name`, or else for its keys."""
        if self._text[start] != "(" or depth > 2:
            return list(filter(None, [self._plain(start, end)]))
        listed = self._syntax.arguments(start)
        wanted = [item for item in listed if item.name == "name"] or [item for item in listed if not item.name]
        return [text for item in wanted for text in self._items(item.start, item.end, depth + 1)]

    def _plain(self, start: int, end: int) -> str:
        return self.writer.capture(lambda: self._value(start, end))

    def _value(self, start: int, end: int) -> None:
        """Write content, a string, or a name that stands for one."""
        if (name := self._text[start:end]) in self._values:
            start, end = self._values[name]
            cited = len(self._draft.cites)
            self.markup(start + 1, end - 1)
            del self._draft.cites[cited:]  # They were listed where the name was defined.
        elif name.startswith("["):
            self.markup(start + 1, min(end, self._syntax.closer(start)))
        elif name.startswith('"'):
            self.writer.write(re.sub(r"\\(.)", r"\1", name[1:].removesuffix('"').replace("\\n", " ")), start)
        elif name in self._macros:
            self.writer.write(self._macros[name].body, start)
        else:
            self._draft.unresolved.add(name[:100])
            self._code(start, end)

    def _aside(self, start: int, end: int) -> None:
        with self.writer.inside("aside"):
            self._code(start, end)

    def _code(self, position: int, end: int) -> None:
        """Find the content, citations and files in code."""
        while token := patterns.IN_CODE.search(self._text, position, end):
            position = token.end()
            if token["content"]:
                closer = min(end, self._syntax.closer(token.start()))
                self.markup(position, closer)
                self.writer.write(" ", token.start())
                position = closer + 1
            elif token["include"]:
                self.writer.include(token["include"], token.start())
            elif token["call"]:
                opening, position = position, min(end, self._syntax.closer(position) + 1)
                self._call(token["call"], self._syntax.arguments(opening), token.start(), position)
