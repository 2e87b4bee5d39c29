"""Speed and peak memory beside each peer, in one run. Needs the `bench` extra, a quiet machine and a POSIX system.

python benchmarks/speed.py DATA [PART ...]      parts: encoder summary acl acm scale
"""

import argparse
import json
import lzma
import re
import subprocess
import sys
import tarfile
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

import numpy as np
from peers import ENCODER, Bm25s, seconds, sumy_textrank

from citegist import Library
from citegist.encoding.encoder import DEFAULT_ENCODER
from citegist.encoding.onnx import OnnxEncoder
from citegist.index.fields import head_text

CITEGIST = (sys.executable, "-m", "citegist")
PARSE_AND_INDEX = """
import sys, pathlib, bibtexparser, peers
entries = (e for file in pathlib.Path(sys.argv[1]).rglob("*.bib") for e in bibtexparser.parse_file(str(file)).entries)
peers.Bm25s([" ".join(f.value for f in e.fields if f.key in ("title", "abstract", "keywords")) for e in entries])
"""
# Through a small process in between, since a child's peak memory starts from that of its parent.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
QUERIES = 100


def measured(*command: object) -> tuple[float, float]:
    """Seconds, and the peak megabytes of its largest process."""
    report = subprocess.check_output([sys.executable, "-c", MEASURE, *map(str, command)], cwd=Path(__file__).parent)
    took, peak = map(float, report.split())
    return took, peak / (1e6 if sys.platform == "darwin" else 1e3)


def row(what: str, ours: str, peer: str = "", ratio: str = "") -> None:
    print(f"| {what} | {ours} | {peer} | {ratio} |", flush=True)


@cache
def transformer():
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(ENCODER, device="cpu")


class Bench:
    def __init__(self, data: Path, work: Path) -> None:
        self.data, self.work = data, work
        with lzma.open(data / "acl/papers.jsonl.xz", "rt", encoding="utf-8") as lines:
            self.papers = list(map(json.loads, lines))
        self.added: dict[int, tuple[float, float]] = {}
        self.latencies: list[tuple[str, Path, list[str]]] = []

    def library_of(self, copies: int) -> Path:
        """The ACL papers, so many times over, each copy with ids, titles and words of its own."""
        folder, file = self.work / f"acl-{copies}", self.work / "papers.jsonl"
        if copies not in self.added:
            with file.open("w", encoding="utf-8") as lines:
                for copy, paper in ((copy, paper) for copy in range(copies) for paper in self.papers):
                    text = json.dumps(paper | {"title": f"{copy} {paper['title']}"} if copy else paper)
                    marked = re.sub(r'(?<=")([A-Z]\d\d-\d{4})', rf"\g<1>-{copy}", text).replace("tion ", f"tio{copy} ")
                    lines.write((marked if copy else text) + "\n")
            self.added[copies] = measured(*CITEGIST, "add", file, "--library", folder)
        return folder

    def scale(self) -> None:
        for copies in (1, 10):
            self.library_of(copies)
        (small, small_peak), (large, large_peak) = self.added[1], self.added[10]
        count = len(self.papers)
        row(f"`add`, {count:,} full texts", f"{1000 * small / count:.1f} ms a paper, {small_peak:.0f} MB")
        growth = f"time {large / small / 10:.2f}×, memory {large_peak / small_peak:.2f}×"
        row("`add`, ten times as many", f"{100 * large / count:.1f} ms a paper, {large_peak:.0f} MB", "", growth)

    def acm(self) -> None:
        with tarfile.open(self.data / "acm-cr/acm-dl.tar.xz") as archive:
            archive.extractall(self.work, filter="data")
        records, folder = self.work / "acm-dl", self.work / "acm"
        ours, theirs = (
            measured(*CITEGIST, "add", records, "--library", folder),
            measured(sys.executable, "-c", PARSE_AND_INDEX, records),
        )
        peer = f"bibtexparser and bm25s: {theirs[0]:.0f} s, {theirs[1]:.0f} MB"
        row(
            "`add`, the ACM-CR records",
            f"{ours[0]:.0f} s, {ours[1]:.0f} MB",
            peer,
            f"{ours[0] / theirs[0]:.1f}× as long",
        )
        (self.work / "one.bib").write_text(
            "@article{new, title={Street trees cool cities}, author={Lee, Ana}, year=2020}"
        )
        for what, arguments, repeats in (
            ("`add`, one paper more", ("add", self.work / "one.bib", "--library", folder), 1),
            (
                "One `suggest`, with process start",
                ("suggest", "Users click top results more [CITE].", "--library", folder),
                9,
            ),
            ("`--help`", ("--help",), 9),
        ):
            took, peak = sorted(measured(*CITEGIST, *arguments) for _ in range(repeats))[repeats // 2]
            row(what, f"{took:.2f} s, {peak:.0f} MB")
        roots = (ElementTree.parse(file) for file in sorted((self.data / "acm-cr/queries").glob("*.xml")))
        sentences = [s.text for root in roots for s in root.iter("s") if s.get("cites")]
        self.latencies.append(("ACM-CR", folder, [re.sub(r"\[\d[\d,\s–-]*\]", "[CITE]", text) for text in sentences]))

    def acl(self) -> None:
        queries = []
        for paper in (paper for paper in self.papers if paper["split"] == "val" and paper["citations"]):
            for cite in (paper["citations"][0], paper["citations"][-1]):
                sentences, at = paper["sections"][cite["section"]]["sentences"], cite["sentence"]
                own = f"{sentences[at][: cite['start']]}[CITE]{sentences[at][cite['end'] :]}"
                queries.append(" ".join([*sentences[max(0, at - 2) : at], own, *sentences[at + 1 : at + 3]]))
        self.latencies.append(("ACL", self.library_of(1), list(dict.fromkeys(queries))))

    def encoder(self) -> None:
        texts = [text for paper in self.papers[:5] for section in paper["sections"] for text in section["sentences"]][
            :500
        ]
        encoders = (
            OnnxEncoder(DEFAULT_ENCODER).encode,
            lambda texts: transformer().encode(texts, normalize_embeddings=True),
        )
        cosine = np.mean(np.sum(np.multiply(*(encode(texts[:100]) for encode in encoders)), axis=1))
        # In turns, since a shared machine's speed drifts.
        rounds = [[seconds(lambda encode=encode: encode(texts)) for encode in encoders] for _ in range(5)]
        ours, theirs = len(texts) / np.median(rounds, axis=0)
        peer = f"sentence-transformers: {theirs:.0f}"
        row(
            "Encoder, sentences a second",
            f"{ours:.0f}",
            peer,
            f"{ours / theirs:.1f}× as fast, mean cosine {cosine:.3f}",
        )

    def summary(self) -> None:
        """Ours is one command for all the papers, its start included. The peer's imports are not counted."""
        papers = [paper for paper in self.papers if paper["split"] == "val"]
        texts = [[text for section in paper["sections"] for text in section["sentences"]] for paper in papers]
        options = ("--words", 120, "--json", "--library", self.library_of(1))
        took, _ = measured(*CITEGIST, "summarize", *(paper["id"] for paper in papers), *options)
        sumy_textrank(texts[0])
        ours, theirs = (1000 * each / len(papers) for each in (took, seconds(lambda: list(map(sumy_textrank, texts)))))
        row(
            "Default summary",
            f"{ours:.0f} ms a paper",
            f"sumy's TextRank: {theirs:.0f} ms",
            f"{theirs / ours:.1f}× as fast",
        )


def latency(name: str, folder: Path, queries: list[str]) -> None:
    """The peer's matrix holds random vectors of the right shape: their values cannot change its time."""
    with Library(folder) as library:
        lexical = Bm25s([head_text(paper) for paper in library.papers()])
        matrix = np.random.default_rng(0).random((lexical.size, 384), np.float32)

        def hybrid(text: str) -> None:
            np.argpartition(-(lexical.scores(text) + matrix @ transformer().encode(text)), 10)

        ours, theirs = (
            1000
            * np.quantile([seconds(lambda text=text, ask=ask: ask(text)) for text in queries[: QUERIES + 1]][1:], 0.95)
            for ask in (library.suggest, hybrid)
        )
    peer = f"bm25s and sentence-transformers: {theirs:.0f} ms"
    row(f"An unseen query on {name}, p95", f"{ours:.0f} ms", peer, f"{ours / theirs:.1f}× as long")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", default=["scale", "acm", "acl", "summary", "encoder"])
    arguments = parser.parse_args()
    with TemporaryDirectory() as temporary:
        bench = Bench(arguments.data.resolve(), Path(temporary))
        row("Work", "citegist", "Peer", "Ratio")
        row(*["---"] * 4)
        for part in arguments.parts:
            getattr(bench, part)()
        for case in bench.latencies:
            latency(*case)
