"""How long completion takes over stdio, with 5,000 papers in the library and a 300-page thesis open.

python benchmarks/completion.py FOLDER

FOLDER holds .bib files with abstracts. The thesis is made of those abstracts, and cites 400 of the papers.
"""

import argparse
import asyncio
import os
import random
import re
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient

from citegist import Library, Paper

PAPERS = 5000
WORDS = 300 * 400
CITED = 400
PLACES = 20
STARTS = 9
SECONDS_A_KEY = 0.12


def entries(folder: Path) -> Iterator[str]:
    for path in sorted(folder.rglob("*.bib")):
        yield from (entry for entry in re.split(r"(?m)^(?=@)", path.read_text("utf-8")) if "abstract" in entry)


def write_thesis(library: Library, folder: Path, chapters: int) -> tuple[Path, list[Paper]]:
    """The chapter that will be open, and the papers whose abstracts are its paragraphs."""
    papers = [paper for paper in library.papers() if paper.abstract and paper.authors]
    random.Random(0).shuffle(papers)
    library.export(*(paper.id for paper in papers[:CITED]), file=folder / "thesis.bib")
    paragraphs: list[str] = []
    words = 0
    while words < WORDS:
        prose = re.sub(r"[\\{}$%&#_^~]", "", " ".join(papers[len(paragraphs)].abstract)).rstrip(".")
        paragraphs.append(f"In \\method{{}}, {prose}~\\citep{{{papers[len(paragraphs) % CITED].id}}}.")
        words += len(prose.split())
    for number in range(chapters):
        (folder / f"chapter{number}.tex").write_text("\n\n".join(paragraphs[number::chapters]), "utf-8")
    includes = "".join(f"\\include{{chapter{number}}}\n" for number in range(chapters))
    preamble = "\\documentclass{book}\n\\newcommand{\\method}{our method}\n\\title{Finding Things}\n\\begin{document}\n"
    (folder / "main.tex").write_text(f"{preamble}{includes}\\bibliography{{thesis}}\n\\end{{document}}\n")
    return folder / "chapter0.tex", papers[: len(paragraphs) : chapters]


async def session(library: Path, chapter: Path, papers: list[Paper], places: int) -> tuple[float, list[float]]:
    """Seconds from the start to the first menu, then for each key. At each place an author's name is typed."""
    start = time.perf_counter()
    client = LanguageClient("Neovim", "1")
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: None)
    await client.start_io(sys.executable, "-m", "citegist", "lsp", "--library", str(library))
    general = types.GeneralClientCapabilities(position_encodings=["utf-32"])
    await client.initialize_async(types.InitializeParams(types.ClientCapabilities(general=general)))
    client.initialized(types.InitializedParams())
    uri, text = chapter.as_uri(), chapter.read_text("utf-8")
    client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "latex", 0, text)))
    first, times = 0.0, []
    for number in random.Random(1).sample(range(len(papers)), places):
        cursor = types.Position(2 * number, text.split("\n")[2 * number].rindex("~"))
        name = "".join(filter(str.isalpha, papers[number].authors[0].partition(",")[0]))[:3]
        for typed in (" \\citep{", *name):
            asked = time.perf_counter()
            change = types.TextDocumentContentChangePartial(types.Range(cursor, cursor), typed.replace("{", "{}"))
            document = types.VersionedTextDocumentIdentifier(uri=uri, version=len(times) + 1)
            client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
            cursor = types.Position(cursor.line, cursor.character + len(typed))
            menu = await client.text_document_completion_async(
                types.CompletionParams(types.TextDocumentIdentifier(uri), cursor)
            )
            assert isinstance(menu, types.CompletionList) and (menu.items or len(typed) == 1)
            times.append(time.perf_counter() - asked)
            first = first or time.perf_counter() - start
            await asyncio.sleep(SECONDS_A_KEY)
        # Long enough for the server to begin reading the thesis again, which the next keys then compete with.
        await asyncio.sleep(0.4)
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    return first, times[1:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--chapters", type=int, default=10, help="how many files the thesis is in")
    options = parser.parse_args()
    # An installed package has its bytecode. In a checkout the first start may have to write it.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    records = list(islice(entries(options.folder), PAPERS))
    if len(records) < PAPERS:
        parser.error(f"the folder holds fewer than {PAPERS:,} entries with abstracts")
    with tempfile.TemporaryDirectory() as name, Library(Path(name) / "library") as library:
        (Path(name) / "all.bib").write_text("".join(records), "utf-8")
        library.add(Path(name) / "all.bib")
        chapter, papers = write_thesis(library, Path(name), options.chapters)
        runs = [asyncio.run(session(library.folder, chapter, papers, n)) for n in (*[1] * (STARTS - 1), PLACES)]
        print(f"{len(library):,} papers, a thesis of {WORDS:,} words in {options.chapters} files")
    times = [1000 * seconds for seconds in runs[-1][1]]
    p95 = statistics.quantiles(times, n=20)[-1]
    firsts = sorted(first for first, _ in runs)
    print(f"first completion: median {statistics.median(firsts):.2f} s, from {firsts[0]:.2f} to {firsts[-1]:.2f}")
    print(f"{len(times)} completions: median {statistics.median(times):.0f} ms, p95 {p95:.0f} ms")
    if hasattr(os, "getloadavg"):
        print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
