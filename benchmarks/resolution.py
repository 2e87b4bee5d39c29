"""How well references read from PDFs resolve, against their JATS reference lists and a catalogue of distractors.

python benchmarks/resolution.py FOLDER CATALOGUE

The right answer for a printed reference is found without citegist's matcher: it is the one JATS entry of the same
paper that has most of its words. An entry that the PDF reader missed counts against recall.
"""

import argparse
import json
import re
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from citegist import Library


def words(text: str | None) -> set[str]:
    return set(re.findall(r"\w+", (text or "").lower()))


def main(folder: Path, catalogue: Path) -> None:
    with TemporaryDirectory() as temporary, Library(temporary) as library:
        pdfs = sorted(folder.glob("*.pdf"))
        lists = {pdf: library.get(pdf.with_suffix(".xml")).references for pdf in pdfs}
        entries = Path(temporary, "entries.jsonl")
        rows = (asdict(entry) | {"id": f"{pdf.stem}:{n}"} for pdf in pdfs for n, entry in enumerate(lists[pdf]))
        entries.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
        library.add(entries, catalogue)
        made = right = 0
        for pdf in pdfs:
            truth = [words(entry.text) for entry in lists[pdf]]
            for reference in (reference for reference in library.get(pdf).references if reference.paper):
                own = words(reference.text)
                best = max(range(len(truth)), key=lambda n: len(own & truth[n]) / len(own | truth[n]))
                made += 1
                right += library.get(f"{pdf.stem}:{best}").id == reference.paper
        total = sum(map(len, lists.values()))
        print(f"{total} references, {len(library):,} papers: precision {right / made:.3f}, recall {right / total:.3f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("catalogue", type=Path)
    main(**vars(parser.parse_args()))
