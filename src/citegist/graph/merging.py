"""Deriving papers from records: which belong together, and what the paper then says."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import fields
from typing import Any

from citegist.graph.duplicates import Candidate, Link, group, link
from citegist.graph.naming import assign_names
from citegist.graph.signature import hashed, title_similarity
from citegist.paper import Paper
from citegist.store.codec import encode
from citegist.store.database import Database
from citegist.store.records import CATALOGUE, load_records, records_of
from citegist.text.supplements import is_supplement

_FIELDS = [field.name for field in fields(Paper) if field.name not in ("id", "aliases")]


def regroup(database: Database, known: dict[int, Candidate], seeds: Iterable[int]) -> set[int]:
    """Derive again the papers of all records linked to the seeds. Returns the nodes that changed or went."""
    candidates, links = _linked(database, known, set(seeds))
    before = {candidate.record.paper for candidate in candidates.values() if candidate.record.paper}
    database.rows_in("DELETE FROM papers WHERE id IN ?", before)
    groups = {min(member.record.id for member in members): members for members in group(candidates, links)}
    database.run_many(
        "UPDATE records SET paper = ? WHERE id = ?",
        ((node, m.record.id) for node, members in groups.items() for m in members if m.record.paper != node),
    )
    names = assign_names(database, {node: [member.record for member in groups[node]] for node in sorted(groups)})
    database.run_many(
        "INSERT INTO papers VALUES (?, ?, ?, ?, ?)",
        ((node, names[node][0], *_combine(members, names[node])) for node, members in groups.items()),
    )
    return before | set(groups)


def records_by_key(database: Database, keys: Iterable[int]) -> dict[int, list[int]]:
    found = defaultdict(list)
    for key, record in database.rows_in("SELECT key, record FROM record_keys WHERE key IN ?", keys):
        found[key].append(record)
    return found


def load_candidates(database: Database, known: dict[int, Candidate], records: Collection[int]) -> None:
    """Add to `known` those of the records that it lacks."""
    missing = load_records(database, (record for record in records if record not in known))
    known.update((record.id, Candidate.of(record)) for record in missing.values())


def _linked(
    database: Database, known: dict[int, Candidate], frontier: set[int]
) -> tuple[dict[int, Candidate], list[tuple[Link, int, int]]]:
    """Everything reachable by links or by being in one paper now, so that whole groups are decided afresh."""
    reached: dict[int, Candidate] = {}
    links = []
    while frontier:
        load_candidates(database, known, frontier)
        keys = {record: hashed(known[record].keys()) for record in frontier if record in known}
        holders = records_by_key(database, set().union(*keys.values()))
        load_candidates(database, known, {record for records in holders.values() for record in records})
        frontier = set(records_of(database, {paper for record in keys if (paper := known[record].record.paper)}))
        for record, own_keys in keys.items():
            reached[record] = known[record]
            for other in {other for key in own_keys for other in holders[key] if other not in reached}:
                if (reason := link(known[record], known[other])) is not None:
                    links.append((reason, record, other))
                    frontier.add(other)
        frontier = {record for record in frontier if record not in reached}
    return reached, links


def _combine(members: list[Candidate], names: list[str]) -> tuple[int | None, int | None, bytes]:
    """The records for the body and the references, and a head with each field from the most trusted that has it."""
    members = sorted(members, key=_distrust)
    values: dict[str, Any] = {}
    for member in reversed(members):
        values |= {name: value for name in _FIELDS if (value := getattr(member.record.head, name))}
    for member in reversed(members):
        values |= {name: getattr(member.record.head, name) for name in member.record.corrected - {"id"}}

    def worse_text(member: Candidate) -> tuple[object, ...]:
        record = member.record
        supplement = record.format == CATALOGUE or is_supplement(record.head.title, record.path)
        other_title = title_similarity(member.signature, members[0].signature) < 0.8
        return supplement, other_title, record.format == "pdf", member.signature.preprint, -record.sentence_count

    texts = [member.record for member in sorted(members, key=worse_text)]
    body = next((record for record in texts if record.sentence_count), None)
    bibliography = next((record for record in (body, *texts) if record and record.reference_count), None)
    head = encode(Paper(id=names[0], aliases=tuple(names[1:]), **values))
    return body.id if body else None, bibliography.id if bibliography else None, head


def _distrust(member: Candidate) -> tuple[object, ...]:
    """The user's own entry first, the published version before the preprint, a PDF's guesses late."""
    record = member.record
    only_fills_gaps = record.format == CATALOGUE or (
        record.format == "pdf" and is_supplement(record.head.title, record.path)
    )
    return (
        only_fills_gaps,
        record.head.original is None,
        record.format == "pdf",
        member.signature.preprint,
        record.digest,
    )
