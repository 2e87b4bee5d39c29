"""Asking OpenAlex about each work with gaps, and keeping an answer only if it is surely that work."""

import logging
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace

from citegist.enrich.catalogue import DOI, ID, TITLE, Answers, fetch
from citegist.enrich.client import PAGE_SIZE, Client, Stopped
from citegist.enrich.questions import Question, Target, targets
from citegist.enrich.works import Listed
from citegist.errors import InvalidArgument
from citegist.graph import corrections, outside
from citegist.graph.matching import match
from citegist.graph.signature import Signature
from citegist.graph.update import mark_changed
from citegist.paper import Paper, Reference
from citegist.progress import Progress
from citegist.readers.fields import printed
from citegist.store.database import Database
from citegist.store.papers import load_heads

_OPENALEX = "https://api.openalex.org"
_OUTSIDE_WORKS = 50

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Enrichment:
    """`questions` is what there was to send. `filled` counts the gaps closed, by field.

    `stopped` says why the run ended early, with `left` works to go; the next run goes on from there.
    """

    questions: list[Question]
    requests: int = 0
    papers: int = 0
    outside: int = 0
    not_found: int = 0
    filled: Counter[str] = field(default_factory=Counter)
    left: int = 0
    stopped: str | None = None


def enrich(
    database: Database,
    ids: Sequence[str],
    progress: Progress,
    *,
    most_cited: int | None,
    api_key: str | None,
    refresh: bool,
    dry_run: bool,
) -> Enrichment:
    if most_cited is None:
        most_cited = 0 if ids else _OUTSIDE_WORKS
    if most_cited < 0:
        raise InvalidArgument("The number of outside works cannot be negative.")
    address = os.environ.get("CITEGIST_OPENALEX_URL") or _OPENALEX
    api_key = (api_key or os.environ.get("OPENALEX_API_KEY", "")).strip()
    answers = Answers(database, refresh)
    with database.reading():
        works_with_gaps = list(targets(database, ids, min(most_cited, 10**9)))
        questions = [target.question for target in works_with_gaps]
        report = Enrichment([asked for asked in questions if answers.get(asked.kind, asked.value) is None])
    report.left = len(works_with_gaps)
    if works_with_gaps:
        log.info(_notice(report.questions, address, bool(api_key), dry_run))
    if dry_run or not works_with_gaps:
        return report
    with closing(Client(address, api_key)) as client:
        try:
            for group in _groups(works_with_gaps):
                _enrich_group(database, client, answers, group, report)
                progress("Asking OpenAlex", len(works_with_gaps) - report.left, len(works_with_gaps))
        except Stopped as stop:
            report.stopped = str(stop)
        report.requests = client.requests
    return report


def _notice(questions: list[Question], address: str, has_key: bool, dry_run: bool) -> str:
    kinds = Counter(question.kind for question in questions)
    return (
        f"{'Would send' if dry_run else 'Sending'} to {address}: DOIs ({kinds[DOI]:,}), titles ({kinds[TITLE]:,}), "
        f"{'your API key, ' if has_key else ''}and OpenAlex's own ids of the works that these cite. Nothing else."
    )


def _groups(works_with_gaps: list[Target]) -> Iterator[list[Target]]:
    """DOIs go first and together: a hundred of them cost a tenth of one search."""
    by_doi = [target for target in works_with_gaps if target.question.kind == DOI]
    yield from (by_doi[start : start + PAGE_SIZE] for start in range(0, len(by_doi), PAGE_SIZE))
    yield from ([target] for target in works_with_gaps if target.question.kind == TITLE)


def _enrich_group(
    database: Database, client: Client, answers: Answers, group: list[Target], report: Enrichment
) -> None:
    kind = group[0].question.kind
    fetch(client, answers, kind, (target.question.value for target in group))
    found = [(target, _same_work(target.head, answers.get(kind, target.question.value) or [])) for target in group]
    cited = (id for target, work in found if work and "references" in target.gaps for id in work.cited_ids)
    fetch(client, answers, ID, cited)
    for target, work in found:
        if work:
            description = _fitted(work.paper(with_abstract=True), target.head)
            if "references" in target.gaps:
                description = replace(description, references=_references(answers, work))
            if kind == TITLE and description.doi:
                answers.put(DOI, {description.doi: [work]})
            _keep(database, target, work.id, description, report)
        report.not_found += work is None
        report.left -= 1


def _same_work(head: Paper, works: list[Listed]) -> Listed | None:
    """The published version before its preprint, then the closest, then OpenAlex's first."""
    wanted = Signature.of(head)
    signatures = [Signature.of(work.paper()) for work in works]
    ranks = [(not found.preprint, score, -at) for at, found in enumerate(signatures) if (score := match(wanted, found))]
    return works[-max(ranks)[2]] if ranks else None


def _fitted(description: Paper, head: Paper) -> Paper:
    """Another version of a work has the same abstract, but not the same place in print."""
    ours, theirs = Signature.of(head), Signature.of(description)
    other_version = bool(head.venue) and ours.preprint != theirs.preprint
    # With arXiv as its venue, a paper would no longer take the real one from the references that cite it.
    if other_version or (theirs.preprint and theirs.arxiv):
        return replace(description, doi=None, type=None, venue=None, volume=None, issue=None, pages=None)
    return description


def _references(answers: Answers, work: Listed) -> tuple[Reference, ...]:
    cited = {listed.id: listed.paper() for id in work.cited_ids for listed in answers.get(ID, id) or ()}
    return tuple(
        Reference(**paper.work_fields(), text=printed(paper)) for paper in cited.values() if paper.title or paper.doi
    )


def _keep(database: Database, target: Target, address: str, description: Paper, report: Enrichment) -> None:
    filled = [name for name in target.gaps if getattr(description, name)]
    if not filled:
        return
    with database.writing():
        # New reference lists, or another program, may have regrouped the node since it was chosen.
        head = load_heads(database, [target.node]).get(target.node)
        if head is None or (head != target.head and not match(Signature.of(head), Signature.of(description))):
            return
        if target.node > 0:
            corrections.describe(database, target.node, address, description)
            report.papers += 1
        else:
            outside.describe(database, target.node, description)
            mark_changed(database, [target.node])
            report.outside += 1
    report.filled.update(filled)
