"""Resolving references to records. Only records that share a key with a reference are compared with it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import lru_cache

from citegist.contexts.profiles import Contexts, citation_contexts
from citegist.graph.duplicates import Candidate
from citegist.graph.matching import best_match
from citegist.graph.merging import load_candidates, records_by_key
from citegist.graph.signature import Signature, hashed
from citegist.paper import Paper, Reference
from citegist.store.codec import decode_reference, encode
from citegist.store.database import Database
from citegist.store.papers import find_node, with_targets
from citegist.store.records import load_body


def store_references(database: Database, record: int, contexts: Contexts | None) -> list[int]:
    """Give a record's references their rows, unresolved, with the sentences that cite them."""
    body = load_body(database, record)
    cited_in = defaultdict(list)
    for (position, number, at), context in (citation_contexts(body) if contexts is None else contexts).items():
        cited_in[position].append((body.sections[number].page_of(at), body.sections[number].sentences[at], context))
    refs, keys, citances = [], [], []
    for position, reference in enumerate(body.references):
        ref = database.value(
            "INSERT INTO refs (record, position, head) VALUES (?, ?, ?) RETURNING id",
            record,
            position,
            encode(reference),
        )
        refs.append(ref)
        keys += [(key, ref) for key in _keys(Signature.of(reference))]
        citances += [(ref, *citance) for citance in cited_in[position]]
    database.run_many("INSERT INTO ref_keys VALUES (?, ?)", keys)
    database.run_many("INSERT INTO citances VALUES (?, ?, ?, ?)", citances)
    return refs


def resolve(
    database: Database, known: dict[int, Candidate], refs: Collection[int]
) -> list[tuple[int, int | None, int | None]]:
    """Resolve stored references afresh. Returns those that moved, each with its old and new record."""
    rows = database.rows_in("SELECT id, target, head FROM refs WHERE id IN ?", refs)
    targets = find_targets(database, known, [decode_reference(head) for _, _, head in rows])
    moved = [(ref, old, new) for (ref, old, _), new in zip(rows, targets, strict=True) if new != old]
    database.run_many("UPDATE refs SET target = ? WHERE id = ?", ((new, ref) for ref, _, new in moved))
    return moved


def find_targets(database: Database, known: dict[int, Candidate], references: Sequence[Reference]) -> list[int | None]:
    signatures = {reference: Signature.of(reference) for reference in set(references)}
    keys = {reference: _keys(signature) for reference, signature in signatures.items()}
    holders = records_by_key(database, set().union(*keys.values()))
    load_candidates(database, known, {record for records in holders.values() for record in records})
    targets = {}
    for reference, signature in signatures.items():
        near = [known[record] for record in {record for key in keys[reference] for record in holders[key]}]
        works = ((found.signature, found.record.digest + found.record.path, found.record.id) for found in near)
        targets[reference] = best_match(signature, works)
    return [targets[reference] for reference in references]


def link_to_library(database: Database, paper: Paper) -> Paper:
    """Resolve the references of a paper that is not in the library."""
    records = find_targets(database, {}, paper.references)
    names = dict(
        database.rows_in(
            "SELECT records.id, name FROM records JOIN papers ON papers.id = paper WHERE records.id IN ?",
            filter(None, records),
        )
    )
    targets = {position: names[record] for position, record in enumerate(records) if record}
    # A key and nothing else is the library's id for a paper, which may be one that no file gave it.
    for position, reference in enumerate(paper.references):
        if reference.key and reference == Reference(key=reference.key) and (node := find_node(database, reference.key)):
            targets[position] = database.value("SELECT name FROM papers WHERE id = ?", node)
    return with_targets(paper, targets)


@lru_cache(10_000)
def _keys(reference: Signature) -> set[int]:
    return hashed((*reference.citation_keys(), *reference.text_keys()))
