"""Pairs of accounts as a graph in GEXF, the format of Gephi."""

from collections import defaultdict
from collections.abc import Sequence
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from spacy_msa.campaigns.accounts import AccountPair
from spacy_msa.errors import SettingError
from spacy_msa.io.storage import PathLike, replacing

DESCRIPTION = (
    "Accounts that repeatedly pasted the same texts near in time. An edge's weight is the number "
    "of such texts. This is evidence of coordination, and not proof."
)
_COLUMNS = {
    "node": {"texts": "integer"},
    "edge": {"seconds_apart": "double", "example": "string", "reason": "string"},
}
_NOT_XML = dict.fromkeys([*range(0x20), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF], " ")


def check_graph_name(path: PathLike) -> None:
    if not str(path).lower().endswith(".gexf"):
        raise SettingError(f"Cannot write the graph {path}: end its name in .gexf, for Gephi.")


def write_account_graph(pairs: Sequence[AccountPair], path: PathLike) -> None:
    """Write a graph that Gephi opens, with a node for each account and an edge for each pair.

    Args:
        pairs: From `pair_accounts`.
        path: A file whose name ends in .gexf. It is replaced atomically.

    Example:
        >>> from spacy_msa import write_account_graph
        >>> write_account_graph([], "accounts.gexf")
    """
    check_graph_name(path)
    root = Element("gexf", xmlns="http://www.gexf.net/1.2draft", version="1.2")
    SubElement(SubElement(root, "meta"), "description").text = DESCRIPTION
    graph = SubElement(root, "graph", mode="static", defaultedgetype="undirected")
    for kind, columns in _COLUMNS.items():
        declared = SubElement(graph, "attributes", {"class": kind})
        for name, kind_of_value in columns.items():
            SubElement(declared, "attribute", id=name, title=name, type=kind_of_value)
    texts: dict[str, set[int]] = defaultdict(set)
    for pair in pairs:
        for name in (pair.account, pair.other):
            texts[name].update(map(id, pair.campaigns))
    ids = {name: str(number) for number, name in enumerate(texts)}
    nodes, edges = SubElement(graph, "nodes"), SubElement(graph, "edges")
    for name, own in texts.items():
        node = SubElement(nodes, "node", id=ids[name], label=name.translate(_NOT_XML))
        _describe(node, {"texts": len(own)})
    for number, pair in enumerate(pairs):
        ends = {"source": ids[pair.account], "target": ids[pair.other]}
        edge = SubElement(edges, "edge", ends, id=str(number), weight=str(len(pair.campaigns)))
        _describe(edge, pair.to_row())
    indent(root)
    with replacing(path) as draft:
        ElementTree(root).write(draft, "UTF-8", xml_declaration=True)


def _describe(element: Element, row: dict[str, object]) -> None:
    values = SubElement(element, "attvalues")
    for name in _COLUMNS[element.tag]:
        SubElement(values, "attvalue", {"for": name, "value": str(row[name]).translate(_NOT_XML)})
