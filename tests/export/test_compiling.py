import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from citegist import Paper
from citegist.export import bibtex
from citegist.export.citable import Citable
from citegist.paper import Original
from citegist.readers import bibtex as reader
from citegist.readers.entry import Entry

pytestmark = pytest.mark.skipif(
    not (shutil.which("bibtex") and shutil.which("pdflatex")), reason="bibtex and pdflatex are absent"
)

HOSTILE = [
    "Open { brace",
    "Shut }, year = {1}} @misc{intruder, title = {x",
    "line\n@misc{intruder, title = {x}}",
    "50% of R&D in C# costs $5_a ^ ~",
    "ends in \\",
    "half \\{ escaped",
    "\\unknown command",
    "\\verb+never_closed",
    "α-Helix, ΔG ≤ 0 and ς",
    "中文标题 한국어 Привет 😀",
    "«Wałęsa» þ „x“ \x1b[31m\x00",
]
ONLY_AS_TEXT = ["\\input{absent} \\end{document}", "^^5cbye"]


def compiled(folder, papers, style="plain"):
    """The number of entries that LaTeX set."""
    (folder / "all.bib").write_text("".join(bibtex.write(map(Citable, papers))), "utf-8")
    (folder / "main.aux").write_text(f"\\citation{{*}}\n\\bibstyle{{{style}}}\n\\bibdata{{all}}\n")
    (folder / "main.tex").write_text(r"\documentclass{article}\begin{document}\bibliography{all}\end{document}")
    for command in (["bibtex", "-terse"], ["pdflatex", "-interaction=nonstopmode", "-draftmode", "-no-shell-escape"]):
        run = subprocess.run([*command, "main"], cwd=folder, capture_output=True, check=False, timeout=120)
        errors = re.findall(
            r"^(?:!|.*---line|Too many|Name \d).*(?:\n.*){3}", run.stdout.decode(errors="replace"), re.M
        )
        assert run.returncode == 0, "\n".join(errors[:20])
    return (folder / "main.aux").read_text("utf-8").count("\\bibcite")


@pytest.mark.parametrize("style", ["plain", "abbrv"])
def test_hostile_text_compiles_and_stays_in_its_entry(tmp_path, style):
    papers = [
        Paper(title=text, authors=(f"{text}, {text}", text), venue=text, pages=text, url=text, abstract=(text,))
        for text in HOSTILE + ONLY_AS_TEXT
    ]
    papers += [Paper(original=Original(format="bibtex", type="misc", fields={"title": text})) for text in HOSTILE]
    papers = [replace(paper, id=f"key{number}") for number, paper in enumerate(papers)]
    assert compiled(tmp_path, papers, style) == len(papers)
    assert [entry.paper.id for entry in reader.read(tmp_path / "all.bib")] == [paper.id for paper in papers]


def test_real_bibliographies_compile(shared_data, tmp_path):
    files = sorted((shared_data / "files").rglob("*.bib"))
    papers = [entry.paper for file in files for entry in reader.read(file) if isinstance(entry, Entry)]
    assert compiled(tmp_path, papers) == len(papers) > 5000
