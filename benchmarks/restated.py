"""How often `check` is right that a sentence reads like a library paper, and that a paper is close to a draft.

python benchmarks/restated.py CORPUS --split val

The library is the train split. Each paper of the other split becomes a draft that cites nothing.
"""

import argparse
import re
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from citegist import Library, Paper
from citegist.check.bare import Citing, bare, citing
from citegist.progress import silent
from citegist.training.corpus import Corpus


def as_markdown(paper: Paper) -> tuple[str, set[int]]:
    """A paragraph for each sentence, and the lines of those that cited."""
    blocks, cited = [f"# {paper.title}", "## Abstract", " ".join(paper.abstract)], set()
    for section in paper.sections:
        blocks.append(f"## {section.heading}")
        for sentence in section.sentences:
            if citing(sentence) != Citing.NOTHING:
                cited.add(2 * len(blocks) + 1)
            blocks.append(re.sub(r"[^\w.,'’ -]", " ", bare(sentence)).strip())
    return "\n\n".join(" ".join(block.split()) for block in blocks), cited


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--split", choices=("val", "test"), default="val")
    options = parser.parse_args()
    corpus, counts = Corpus(options.corpus, silent), Counter()
    with TemporaryDirectory() as name, Library(Path(name) / "library") as library:
        with Library(corpus.database.folder) as whole:
            train = [id for id, split in corpus.splits.items() if split == "train"]
            whole.export(*train, file=Path(name) / "train.jsonl")
        library.add(Path(name) / "train.jsonl")
        papers, draft = [paper for paper in corpus.papers(options.split) if paper.has_body], Path(name) / "draft.md"
        for paper in papers:
            text, cited_lines = as_markdown(paper)
            draft.write_text(text, "utf-8")
            for finding in library.check(draft, threshold=1):
                if finding.kind == "uncited-paper" or finding.advice:
                    counts[finding.kind, "found"] += 1
                    counts[finding.kind, "paper"] += finding.suggestions[0].id in {r.paper for r in paper.references}
                    counts[finding.kind, "sentence"] += finding.line in cited_lines
    for kind in ("needs-citation", "uncited-paper"):
        found, paper, sentence = (counts[kind, each] for each in ("found", "paper", "sentence"))
        print(
            f"{kind}: {found} in {len(papers)} drafts; the authors cited that paper for {paper / max(found, 1):.0%},"
            f" and cited in that sentence for {sentence / max(found, 1):.0%}"
        )


if __name__ == "__main__":
    main()
