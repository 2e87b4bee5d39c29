"""Which reader takes which file. Readers are imported only when a file needs them."""

import importlib
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

_COMPRESSED = (".gz", ".xz", ".bz2")


@dataclass(frozen=True, slots=True)
class Format:
    """`name` is stored in the library, and is the reader's module. A `single` file holds one paper."""

    name: str
    endings: tuple[str, ...]
    single: bool = False

    @property
    def reader(self) -> ModuleType:
        return importlib.import_module(f"citegist.readers.{self.name}")


PDF = Format("pdf", (".pdf",), single=True)
JSON = Format("json", (".json", *(lines + end for lines in (".jsonl", ".ndjson") for end in ("", *_COMPRESSED))))
BIBTEX = Format("bibtex", (".bib", ".bibtex", ".biblatex"))
ZOTERO = Format("zotero", ("zotero.sqlite",))
DRAFT = Format("draft", (".tex", ".ltx", ".md", ".markdown", ".qmd", ".rmd", ".typ", ".zip"), single=True)
DOCX = Format("docx", (".docx",), single=True)
TEXT = Format("text", (".txt",))
FORMATS = (
    *(PDF, JSON, BIBTEX, ZOTERO, DRAFT, DOCX, TEXT),
    Format("ris", (".ris", ".nbib", ".medline")),
    Format("xml", (".xml", ".nxml", ".tei")),
)


def format_of(path: Path) -> Format | None:
    name = path.name.lower()
    return next((format for format in FORMATS if name.endswith(format.endings)), None)
