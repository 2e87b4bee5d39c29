"""The citations among papers as GraphML, for Gephi, Cytoscape, yEd and NetworkX."""

from collections.abc import Iterator, Mapping

from lxml import etree

from citegist.export.lines import one_line
from citegist.paper import Paper
from citegist.store.database import Database

_NAMESPACE = "http://graphml.graphdrawing.org/xmlns"
_ATTRIBUTES = {**dict.fromkeys(("label", "title", "authors", "venue", "doi"), "string"), "year": "int"}


def write(database: Database, papers: Mapping[int, Paper]) -> Iterator[str]:
    """An edge runs from the citing paper to the cited one."""
    root = etree.Element(f"{{{_NAMESPACE}}}graphml", nsmap={None: _NAMESPACE})
    for name, kind in _ATTRIBUTES.items():
        _child(root, "key", {"id": name, "for": "node", "attr.name": name, "attr.type": kind})
    graph = _child(root, "graph", {"edgedefault": "directed"})
    ids = {node: one_line(paper.id) for node, paper in papers.items()}
    for node, paper in papers.items():
        element = _child(graph, "node", {"id": ids[node]})
        values = paper.work_fields() | {"label": paper.id, "authors": "; ".join(paper.authors)}
        for name in _ATTRIBUTES:
            if values[name]:
                _child(element, "data", {"key": name}).text = one_line(str(values[name]))
    for citing, cited in database.rows_in(
        "SELECT DISTINCT citing, cited FROM edges WHERE citing IN ? ORDER BY 1, 2", ids
    ):
        if cited in ids:
            _child(graph, "edge", {"source": ids[citing], "target": ids[cited]})
    yield etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True).decode()


def _child(parent: etree._Element, tag: str, attributes: dict[str, str]) -> etree._Element:
    return etree.SubElement(parent, f"{{{_NAMESPACE}}}{tag}", attributes)
