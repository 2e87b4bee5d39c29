"""The user's word on papers, kept apart from the records so that it outlives a re-import."""

from collections.abc import Collection

from citegist.graph.update import update_graph
from citegist.store.database import Database
from citegist.store.records import REMOVED, correct, records_of


def remove(database: Database, nodes: Collection[int]) -> None:
    with database.writing():
        records = records_of(database, nodes)
        correct(database, records, REMOVED, True)
        update_graph(database, deleted=records)
