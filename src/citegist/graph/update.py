"""Keeping papers and edges true to the records, at a cost that follows the change and not the library."""

import time
from collections.abc import Collection, Mapping

from citegist.contexts.profiles import Contexts
from citegist.graph import outside
from citegist.graph.duplicates import Candidate
from citegist.graph.merging import load_candidates, regroup
from citegist.graph.naming import Origin
from citegist.graph.resolving import resolve, store_references
from citegist.graph.signature import hashed
from citegist.store.database import Database
from citegist.store.records import records_of

GRAPH_VERSION = 1
"""Raised when the same records would give another graph, so that stored graphs are derived again."""

_BATCH = 500


def update_graph(
    database: Database,
    changed: Collection[int] = (),
    deleted: Collection[int] = (),
    contexts: Mapping[int, Contexts] | None = None,
) -> None:
    """Call in the transaction that wrote the `changed` records. Deletes the `deleted` ones.

    `contexts` saves working out again what the process that read a record already has.
    """
    touched = {*changed, *deleted}
    if not touched:
        return
    former = set(_column(database, "SELECT paper FROM records WHERE paper NOTNULL AND id IN ?", touched))
    old_keys = _column(database, "SELECT key FROM record_keys WHERE record IN ?", touched)
    seeds = {*changed, *records_of(database, former), *_column(database, _HOLDERS, old_keys)} - set(deleted)
    stale = former | _cited_by(database, records_of(database, former))
    orphans = _column(database, "SELECT id FROM refs WHERE target IN ?", touched)
    unsettled = outside.around(database, _column(database, "SELECT id FROM refs WHERE record IN ?", touched))
    _forget(database, touched, deleted)
    database.rows_in("DELETE FROM papers WHERE id IN ?", former)

    known: dict[int, Candidate] = {}
    load_candidates(database, known, changed)
    keys = [
        (key, record)
        for record, found in known.items()
        for key in hashed((*found.keys(), *found.signature.citation_keys()))
    ]
    database.run_many("INSERT INTO record_keys VALUES (?, ?)", sorted(keys))
    with_references = [record for record in sorted(changed) if known[record].record.reference_count]
    regrouped = regroup(database, known, seeds)
    database.rows("DELETE FROM names WHERE record IS NULL")

    attracted = _column(database, "SELECT ref FROM ref_keys WHERE key IN ?", [key for key, _ in keys])
    fresh = [
        ref for record in with_references for ref in store_references(database, record, (contexts or {}).get(record))
    ]
    moved = resolve(database, known, {*orphans, *attracted, *fresh})
    targets = {record for _, old, new in moved for record in (old, new) if record}
    unsettled |= outside.around(database, [ref for ref, _, _ in moved]) | set(fresh)
    stale |= regrouped | outside.regroup(database, unsettled, {node for node in stale if node < 0})
    stale |= _cited_by(database, records_of(database, regrouped))
    stale.update(_column(database, "SELECT paper FROM records WHERE id IN ?", targets))
    mark_changed(database, stale)


def mark_changed(database: Database, nodes: Collection[int]) -> None:
    """Tell the caches which papers and outside works to index again."""
    revision = max(time.time_ns(), database.revision + 1)
    database.rows("INSERT INTO revisions VALUES (?)", revision)
    database.run_many("INSERT OR REPLACE INTO changes VALUES (?, ?)", ((node, revision) for node in nodes))


def refresh_graph(database: Database) -> None:
    """Derive everything again if another version of citegist made the graph."""
    if database.value("SELECT graph_version FROM library") == GRAPH_VERSION or not database.exists:
        return
    with database.writing():
        records = [record for (record,) in database.rows("SELECT id FROM records ORDER BY id")]
        for start in range(0, len(records), _BATCH):
            update_graph(database, records[start : start + _BATCH])
        database.rows("UPDATE library SET graph_version = ?", GRAPH_VERSION)


_HOLDERS = "SELECT record FROM record_keys WHERE key IN ?"


def _forget(database: Database, touched: Collection[int], deleted: Collection[int]) -> None:
    database.rows_in("DELETE FROM record_keys WHERE record IN ?", touched)
    database.rows_in("DELETE FROM refs WHERE record IN ?", touched)
    # A record claims its keys again if it still has them, and they keep their age.
    database.rows_in(
        f"UPDATE names SET record = NULL WHERE origin IN ({Origin.KEY}, {Origin.ALIAS}) AND record IN ?", touched
    )
    for record in deleted:
        # An id that we gave out stays valid for as long as any record of its paper is left.
        database.rows(
            """UPDATE names SET record = (
                SELECT min(id) FROM records WHERE id != ?1 AND paper = (SELECT paper FROM records WHERE id = ?1)
            ) WHERE record = ?1""",
            record,
        )
        database.rows("DELETE FROM records WHERE id = ?", record)


def _cited_by(database: Database, records: Collection[int]) -> set[int]:
    sql = """SELECT coalesce(paper, outside) FROM refs LEFT JOIN records ON records.id = target WHERE record IN ?"""
    return set(filter(None, _column(database, sql, records)))


def _column(database: Database, sql: str, values: Collection[int]) -> list[int]:
    return [value for (value,) in database.rows_in(sql, values)]
