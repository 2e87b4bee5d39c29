"""The structure of a LaTeX file: title page, headings, environments, citations, labels and other files."""

import re
from dataclasses import replace
from itertools import pairwise

from citegist.drafts.bylines import names_in
from citegist.drafts.latex import vocabulary
from citegist.drafts.latex.citations import cite_form, read_cite
from citegist.drafts.latex.environments import NEXT_LINE, EnvironmentScanner
from citegist.drafts.latex.macros import DEFINERS, read_definition
from citegist.drafts.latex.printed import biblatex_entries, printed_reference
from citegist.drafts.latex.source import Cursor, without_comments
from citegist.drafts.model import Context, CrossReference, DefinedKey, Draft, Include, Label, Paragraph, Step
from citegist.text.identifiers import find_doi, find_year

_BEGIN_DOCUMENT = re.compile(r"\\begin\s*\{document\}")
_BARE_FILE_NAME = re.compile(r"[ \t]+([\w./-]+)")
_ITEM = re.compile(r"\\bibitem(?![a-zA-Z])")
_END_OF_LIST = re.compile(r"\\end\s*\{(?:thebibliography|mcitethebibliography|references)\}")
_NAMED_REFERENCES = frozenset({"autoref", "Autoref", "cref", "Cref", "vref", "Vref", "nameref"})
_NEXT_AUTHOR = "\ue000"


def parse_latex(text: str, context: Context) -> Draft:
    if "\\entry{" in text and "\\endentry" in text:
        return Draft(defined=list(biblatex_entries(text)))
    source = without_comments(text)
    parser = _Parser(context, len(text))
    if _BEGIN_DOCUMENT.search(source.text):
        parser.writer.push("hidden")
    parser.scan(Cursor(source))
    return parser.writer.finish()


class _Parser(EnvironmentScanner):
    def structure(self, name: str, cursor: Cursor, offset: int) -> bool:
        if name == "begin":
            self._begin(cursor.word(), cursor, offset)
        elif name == "end":
            self._end(cursor.word(), cursor, offset)
        elif "ite" in name and (form := cite_form(name)):
            if cite := read_cite(name, form, cursor, offset, lambda span: self.plain(cursor, span)):
                self.writer.mark(cite, offset)
        elif name in vocabulary.HEADINGS:
            is_numbered = not cursor.skip("*") and 0 <= vocabulary.HEADINGS[name] <= 3
            cursor.optional()
            self.blank_line()
            start = len(self.draft.blocks)
            title = self.plain(cursor, cursor.argument())
            labels = self.draft.blocks[start:]
            del self.draft.blocks[start:]
            self.writer.heading(title.rstrip(".:"), vocabulary.HEADINGS[name], offset, is_numbered)
            self.draft.blocks.extend(labels)
        elif name in DEFINERS:
            defined = read_definition(name, cursor)
            if name != "providecommand" or not defined.keys() & self.expander.macros.keys():
                self.draft.macros.update(defined)
                self.expander.macros.update(defined)
        else:
            return (
                self._running_text(name, cursor, offset)
                or self._title_page(name, cursor, offset)
                or self._other_file(name, cursor, offset)
            )
        return True

    def _running_text(self, name: str, cursor: Cursor, offset: int) -> bool:
        match name:
            case "label":
                numbered = (around.kind for around in reversed(self._environments) if around.name != "$$")
                kind = next(filter(None, numbered), "section")
                cursor.optional()
                self.draft.blocks.append(Label(cursor.word(), offset, kind))
            case _ if name in ("ref", "eqref", "subref", "labelcref") or name in _NAMED_REFERENCES:
                cursor.skip("*")
                labels = tuple(label.strip() for label in cursor.word().split(","))
                if name in _NAMED_REFERENCES:
                    self.writer.mark(CrossReference(labels, "named"), offset)
                else:
                    self.writer.mark(CrossReference(labels, "bracketed" if name == "eqref" else "number"), offset)
            case "refstepcounter":
                self._step_counter(cursor.word())
            case "par":
                self.writer.end_paragraph()
            case "item":
                self.writer.end_paragraph()
                if (term := cursor.optional()) and len(self.plain(cursor, term).strip("().")) > 3:
                    self.scan(cursor.within(term))
            case "enquote" | "textquote" | "say":
                self.writer.write("“", offset)
                self.scan(cursor.within(cursor.argument()))
                self.writer.write("”", cursor.source.offsets[cursor.position - 1])
            case "nonumber" | "notag":
                self._is_unnumbered_row = True
            case "appendix" | "appendices":
                self.writer.end_paragraph()
                self.draft.blocks.append(Step("appendix"))
            case "bibitem":
                self._printed_item(cursor, offset)
            case "endinput":
                cursor.position = cursor.end
            case _:
                return False
        return True

    def _title_page(self, name: str, cursor: Cursor, offset: int) -> bool:
        match name:
            case "title" | "icmltitle" | "Title" | "TITLE" | "mlsystitle":
                cursor.skip("*")
                cursor.optional()
                title = self.plain(cursor, cursor.argument())
                self.draft.title = self.draft.title or title or None
            case "maketitle":
                self._set_aside_notices()
            case "subtitle" if self.draft.title:
                subtitle = self.plain(cursor, cursor.argument())
                self.draft.title += f": {subtitle}" if subtitle else ""
            case "author" | "authors" | "Author" | "icmlauthor":
                self._byline(cursor)
                if name == "icmlauthor":
                    cursor.argument()
            case "and" | "And" | "AND" | "IEEEauthorblockN":
                self.writer.write(_NEXT_AUTHOR if self.in_byline else ", ", offset)
            case "date" | "acmYear" | "copyrightyear":
                self.draft.year = find_year(cursor.word()) or self.draft.year
            case "acmDOI":
                doi = find_doi(cursor.word())
                self.draft.doi = None if not doi or re.search("nnnn|xxxx|1122445", doi) else doi
            case "keywords" | "icmlkeywords" | "keyword":
                self._keywords(self.plain(cursor, cursor.argument()))
            case "abstract" | "Abstract" | "ABSTRACT" if cursor.next_is("{"):
                outer = self._leave_preamble()
                with self.writer.inside("abstract"):
                    while cursor.next_is("{"):
                        self.scan(cursor.within(cursor.argument()))
                        self.writer.end_paragraph()
                if outer:
                    self.writer.push("hidden")
            case _:
                return False
        return True

    def _other_file(self, name: str, cursor: Cursor, offset: int) -> bool:
        match name:
            case "input" | "include" | "subfile" | "subfileinclude" | "InputIfFileExists":
                bare = cursor.take(_BARE_FILE_NAME)
                self.writer.include(bare[1] if bare else self._file_name(cursor), offset)
            case "import" | "subimport" | "inputfrom" | "subinputfrom" | "includefrom" | "subincludefrom":
                cursor.skip("*")
                self.writer.include(f"{self._file_name(cursor).rstrip('/') or '.'}/{self._file_name(cursor)}", offset)
            case "usepackage" | "RequirePackage":
                cursor.optional()
                packages = cursor.word().split(",")
                self.draft.blocks.extend(Include(f"{each.strip()}.sty", offset, "aside", True) for each in packages)
            case "bibliography" | "addbibresource" | "addglobalbib" | "addsectionbib" | "nobibliography":
                cursor.optional()
                self.draft.bibliographies.extend(filter(None, map(str.strip, self._file_name(cursor).split(","))))
            case "includegraphics" | "includepdf" | "includesvg" | "includestandalone" | "epsfig" | "plotone":
                cursor.skip("*")
                cursor.optionals()
                self.draft.images.append(self._file_name(cursor))
            case _:
                return False
        return True

    def _file_name(self, cursor: Cursor) -> str:
        return re.sub(r'[{}"]', "", self.expander.in_maths(cursor.word(), self.draft.unresolved))

    def _set_aside_notices(self) -> None:
        """Text above the title is a copyright line or a conference's name."""
        self.writer.end_paragraph()
        blocks = self.draft.blocks
        if len(blocks) < 200 and not self.draft.headings:
            blocks[:] = [
                replace(b, role="aside") if isinstance(b, Paragraph) and b.role == "body" else b for b in blocks
            ]

    def _byline(self, cursor: Cursor) -> None:
        cursor.skip("*")
        cursor.optional()
        self.in_byline = True
        text = self.plain(cursor, cursor.argument())
        self.in_byline = False
        cursor.optional()
        for block in text.split(_NEXT_AUTHOR):
            self.draft.authors.extend(names_in(block.split(NEXT_LINE)))

    def _printed_item(self, cursor: Cursor, offset: int) -> None:
        label = cursor.optional()
        key = cursor.word()
        following = _ITEM.search(cursor.text, cursor.position, cursor.end)
        end = following.start() if following else cursor.end
        closing = _END_OF_LIST.search(cursor.text, cursor.position, end)
        start, cursor.position = cursor.position, closing.start() if closing else end
        source = cursor.text[start : cursor.position]
        cuts = [start, *(start + cut.start() for cut in re.finditer(r"\\newblock", source)), cursor.position]
        blocks = [self.plain(cursor, span) for span in pairwise(cuts)]
        reference = printed_reference(key, self.plain(cursor, label) if label else "", blocks, source)
        self.draft.defined.append(DefinedKey(key, offset, reference))
