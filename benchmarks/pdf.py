"""Pages a second on one core for the PDF reader, beside pypdfium2's plain text extraction.

python benchmarks/pdf.py FOLDER
"""

import argparse
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import pypdfium2

from citegist.readers import pdf
from citegist.text.sentences import split_sentences


def plain_text(path: Path) -> list[str]:
    with closing(pypdfium2.PdfDocument(path)) as document:
        return [page.get_textpage().get_text_range() for page in document]


def cpu_seconds(work: Callable[[Path], object], path: Path) -> float:
    start = time.process_time()
    work(path)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    paths = sorted(parser.parse_args().folder.glob("*.pdf"))
    if not paths:
        parser.error("the folder holds no PDF")
    split_sentences("Load the splitter's model. It loads once per process.")
    pages = sum(len(plain_text(path)) for path in paths)
    # File by file, so that a change in the machine's load falls on both alike.
    times = [(cpu_seconds(plain_text, path), cpu_seconds(lambda path: list(pdf.read(path)), path)) for path in paths]
    plain, reader = map(sum, zip(*times, strict=True))
    print(f"{len(paths)} files, {pages} pages")
    print(f"pypdfium2, plain text: {pages / plain:6.1f} pages a second")
    print(f"citegist, whole paper: {pages / reader:6.1f} pages a second, {reader / plain:.1f} times as long")


if __name__ == "__main__":
    main()
