"""Cited works that the library lacks: unresolved references to one work become one node, with a negative number."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from citegist.graph.consensus import consensus, fill_gaps
from citegist.graph.matching import match
from citegist.graph.neighbours import edges_to
from citegist.graph.signature import Signature, hashed
from citegist.paper import Paper, Reference
from citegist.store.codec import decode_paper, decode_reference, encode
from citegist.store.database import Database


@dataclass(frozen=True, slots=True)
class _Ref:
    id: int
    node: int | None
    content: bytes
    reference: Reference
    signature: Signature
    keys: set[int]

    @property
    def spelling(self) -> tuple[object, ...]:
        work = self.signature
        return (work.title, work.surnames[:1], work.year) if work.title else (self.id,)


def around(database: Database, refs: Collection[int]) -> set[int]:
    """The references whose grouping may depend on these. Ask before these are deleted."""
    sql = """WITH given AS ? SELECT id FROM given JOIN refs ON id = value UNION
        SELECT other.id FROM given JOIN refs ON refs.id = value JOIN refs AS other USING (outside)"""
    near = {ref for (ref,) in database.rows_in(sql, refs)}
    grouped = _load(database.rows_in("SELECT id, outside, head FROM refs WHERE outside NOTNULL AND id IN ?", refs))
    return near.union(*_holders(database, (key for ref in grouped.values() for key in ref.keys)).values())


def regroup(database: Database, seeds: set[int], unsure: set[int]) -> set[int]:
    """Group afresh all that is linked to the seeds. Returns the nodes that changed or went, with the `unsure` ones."""
    refs = _linked(database, seeds)
    before = {node for (node,) in database.rows_in("SELECT outside FROM refs WHERE outside NOTNULL AND id IN ?", seeds)}
    before |= {ref.node for ref in refs if ref.node}
    groups = {-min(ref.id for ref in members): members for members in _group(refs)}
    database.rows_in("UPDATE refs SET outside = NULL WHERE outside IN ?", before)
    database.run_many(
        "UPDATE refs SET outside = ? WHERE id = ?", ((node, ref.id) for node, group in groups.items() for ref in group)
    )
    database.rows_in(
        "DELETE FROM outside WHERE id IN ? AND NOT EXISTS (SELECT 1 FROM refs WHERE outside = outside.id)",
        before | unsure,
    )
    database.run_many(
        "INSERT OR REPLACE INTO outside VALUES (?, ?)",
        [(node, encode(_head(database, [ref.reference for ref in group]))) for node, group in groups.items()],
    )
    return before | unsure | set(groups)


def references_to(database: Database, node: int) -> list[Reference]:
    """The references that lead to a library paper or to an outside work."""
    rows = database.rows(
        f"SELECT head FROM {edges_to([node])} JOIN refs ON id = ref WHERE cited = ? ORDER BY head", node
    )
    return [decode_reference(head) for (head,) in rows]


def describe(database: Database, node: int, description: Paper) -> None:
    """Keep what a catalogue says of an outside work. It fills only the fields that the references lack."""
    references = [decode_reference(head) for (head,) in database.rows("SELECT head FROM refs WHERE outside = ?", node)]
    database.rows("INSERT OR REPLACE INTO lookups VALUES (?, ?)", _request(consensus(references)), encode(description))
    database.rows("UPDATE outside SET head = ? WHERE id = ?", encode(_head(database, references)), node)


def _head(database: Database, references: list[Reference]) -> Paper:
    head = consensus(references)
    described = database.value("SELECT 1 FROM lookups LIMIT 1") and database.value(
        "SELECT answer FROM lookups WHERE request = ?", _request(head)
    )
    return fill_gaps(head, decode_paper(described)) if described else head


def _request(head: Paper) -> str:
    signature = Signature.of(head)
    return f"outside:{signature.title or signature.doi or signature.arxiv}:{''.join(signature.surnames[:1])}"


def _linked(database: Database, frontier: set[int]) -> list[_Ref]:
    known: dict[int, _Ref] = {}
    reached: dict[int, _Ref] = {}

    def load(ids: Iterable[int]) -> None:
        sql = "SELECT id, outside, head FROM refs WHERE target IS NULL AND id IN ?"
        known.update(_load(database.rows_in(sql, (ref for ref in ids if ref not in known))))

    while frontier:
        load(frontier)
        fresh = [known[ref] for ref in frontier if ref in known]
        reached.update((ref.id, ref) for ref in fresh)
        same_node = database.rows_in("SELECT id FROM refs WHERE outside IN ?", {ref.node for ref in fresh if ref.node})
        frontier = {ref for (ref,) in same_node if ref not in reached}
        holders = _holders(database, (key for ref in fresh for key in ref.keys))
        holders = {key: {ref for ref in refs if ref not in reached} - frontier for key, refs in holders.items()}
        load(set().union(*holders.values()))
        for ref in {ref.content: ref for ref in fresh}.values():
            others = {other for key in ref.keys for other in holders.get(key, ()) if other in known} - frontier
            frontier.update(o for o in others if ref.spelling == known[o].spelling or _alike(ref, known[o]))
    return list(reached.values())


def _group(refs: list[_Ref]) -> list[list[_Ref]]:
    """The commonest spellings lead. A reference joins a leader or one that matches it, so near misses do not chain."""
    usage = Counter(ref.spelling for ref in refs)
    groups: dict[int, list[_Ref]] = {}
    leaders: dict[int, list[tuple[_Ref, _Ref]]] = defaultdict(list)
    followers: dict[int, list[tuple[_Ref, _Ref]]] = defaultdict(list)
    for ref in sorted(refs, key=lambda ref: (-usage[ref.spelling], _sparseness(ref))):
        direct = _best_leader(ref, leaders)
        leader = direct or _best_leader(ref, followers) or ref
        groups.setdefault(leader.id, []).append(ref)
        for key in ref.keys if direct or leader is ref else ():
            (followers if direct else leaders)[key].append((ref, leader))
    return list(groups.values())


def _best_leader(ref: _Ref, members: dict[int, list[tuple[_Ref, _Ref]]]) -> _Ref | None:
    near = {member.id: (member, leader) for key in ref.keys for member, leader in members[key]}.values()
    scored = [(score, leader.content, leader) for member, leader in near if (score := _alike(ref, member))]
    return max(scored, key=lambda found: found[:2])[2] if scored else None


def _sparseness(ref: _Ref) -> tuple[object, ...]:
    work = ref.signature
    return not work.title, not work.surnames, not work.year, not work.preprint, len(work.title), ref.content


def _alike(a: _Ref, b: _Ref) -> float:
    if a.keys.isdisjoint(b.keys):
        return 0
    return 9 if a.content == b.content else match(a.signature, b.signature) or match(b.signature, a.signature)


def _load(rows: list[tuple[int, int | None, bytes]]) -> dict[int, _Ref]:
    """Only those that say what the work is: a bare key is no work that a user could look for."""
    refs = {}
    for id, node, head in rows:
        reference = decode_reference(head)
        if reference.title or reference.doi or reference.arxiv or (reference.authors and reference.year):
            signature = Signature.of(reference)
            keys = hashed(key for key in signature.citation_keys() if not key.startswith("name:"))
            refs[id] = _Ref(id, node, head, reference, signature, keys)
    return refs


def _holders(database: Database, keys: Iterable[int]) -> dict[int, set[int]]:
    found = defaultdict(set)
    for key, ref in database.rows_in("SELECT key, ref FROM ref_keys WHERE key IN ?", set(keys)):
        found[key].add(ref)
    return found
