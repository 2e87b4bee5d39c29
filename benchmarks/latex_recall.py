"""Each citation of some LaTeX projects is removed in turn: how often is it back in the top five?

The library pools the bibliographies of all the projects, cited or not, and whatever --also names.

python benchmarks/latex_recall.py FOLDER_OF_PROJECTS
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from citegist import Library, Query
from citegist.drafts.bibliography import gather_bibliography
from citegist.drafts.discovery import find_main
from citegist.drafts.model import Cite, Paragraph
from citegist.drafts.passages import front_of, passage_at
from citegist.drafts.project import Project, load_project

TOP = 5
METHODS = ("ranker", "bm25")


def add_bibliography(library: Library, project: Project, scratch: Path) -> dict[str, str]:
    """Gives the name in the library of each key. Two projects may use one key for different works."""
    bibliography, folder = gather_bibliography(project), project.main.parent.name
    names = {key: f"{folder}:{key}" for key in bibliography.entries}
    file = scratch / f"{folder}.jsonl"
    with file.open("w", encoding="utf-8") as lines:
        for key, (work, *_) in bibliography.entries.items():
            print(json.dumps(work.work_fields() | {"id": names[key], "title": work.title or work.text}), file=lines)
    # A .bib may hold abstracts, which its entries' records gain by merging.
    library.add(file, *(path for path in bibliography.paths if path.suffix == ".bib"))
    return names


def removals(project: Project, ids: dict[str, str]) -> Iterator[tuple[Query, str]]:
    """The other keys of the same command stay, and are not offered again."""
    front = front_of(project)
    uses = Counter(ids[key.name] for _, cite in project.cites() for key in cite.keys if key.name in ids)
    for file, block, _ in project.blocks():
        for cite in block.marks if isinstance(block, Paragraph) else ():
            if isinstance(cite, Cite):
                together = {ids[key.name] for key in cite.keys if key.name in ids}
                query = Query(passage_at(file.draft, cite.end), front.title, front.abstract)
                for removed in sorted(together):
                    cited = tuple(uses - Counter([removed]))
                    yield replace(query, cited=cited, exclude=tuple(together - {removed})), removed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--also", type=Path, nargs="+", default=[], help="more papers for the library")
    arguments = parser.parse_args()
    projects = [load_project(main) for folder in sorted(arguments.folder.iterdir()) if (main := find_main(folder))]
    with TemporaryDirectory() as scratch, Library(Path(scratch, "library")) as library:
        names = [add_bibliography(library, project, Path(scratch)) for project in projects]
        if arguments.also:
            library.add(*arguments.also)
        print(f"{len(library)} papers, {sum(bool(paper.abstract) for paper in library.papers())} with an abstract")
        total: Counter[str] = Counter()
        for project, named in zip(projects, names, strict=True):
            counts: Counter[str] = Counter()
            ids = {key: library.get(name).id for key, name in named.items() if name in library}
            for query, removed in removals(project, ids):
                counts["citations"] += 1
                for method in METHODS:
                    answer = library.suggest(query, top=TOP, method=method)
                    counts[method] += removed in [suggestion.id for suggestion in answer.suggestions]
            show(project.main.parent.name, counts)
            total += counts
        show("all", total)


def show(name: str, counts: Counter[str]) -> None:
    shares = "  ".join(f"{method} {counts[method] / max(counts['citations'], 1):.3f}" for method in METHODS)
    print(f"{name:<20} {counts['citations']:>4} citations  {shares}")


if __name__ == "__main__":
    main()
