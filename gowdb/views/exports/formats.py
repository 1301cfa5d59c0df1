"""GraphML, GEXF, DOT and CSV."""

from collections.abc import Callable
from math import sqrt
from typing import IO, Any

import networkx as nx
import pandas as pd

from gowdb.views.escaping import spreadsheet_text
from gowdb.views.exports.network import Network
from gowdb.views.files import xml_safe
from gowdb.views.palette import GREY, rgb, theme_colour, tint


def write_graphml(network: Network, file: IO[bytes]) -> None:
    nx.write_graphml(_graph(network), file, named_key_ids=True)


def write_gexf(network: Network, file: IO[bytes]) -> None:
    """With a size by count and a colour by theme, which Gephi shows on opening."""
    graph, most = _graph(network), network.words["count"].max()
    for _, word in graph.nodes(data=True):
        colour = dict(zip("rgb", rgb(_colour(word)), strict=True)) | {"a": 1.0}
        word["viz"] = {"color": colour, "size": round(5 + 35 * sqrt(word["count"] / most), 1)}
    nx.write_gexf(graph, file)


def write_dot(network: Network, file: IO[bytes]) -> None:
    lines = [
        "graph words {",
        "  graph [layout=neato, overlap=false, outputorder=edgesfirst];",
        '  node [shape=box, style="rounded,filled", fontname="sans-serif"];',
        f'  edge [color="{GREY}"];',
    ]
    graph = _graph(network)
    for lemma, word in graph.nodes(data=True):
        # Graphviz reads HTML's entities in a label.
        look = {"label": word["label"].replace("&", "&amp;"), "fillcolor": tint(_colour(word), 0.4)}
        lines.append(f"  {_quoted(lemma)} [{_attributes(word | look)}];")
    for source, target, edge in graph.edges(data=True):
        lines.append(f"  {_quoted(source)} -- {_quoted(target)} [{_attributes(edge)}];")
    file.write("\n".join([*lines, "}\n"]).encode())


def write_csv(table: pd.DataFrame, file: IO[bytes]) -> None:
    file.write(
        _with_text(table, spreadsheet_text).to_csv(index=False, lineterminator="\n").encode()
    )


def write_edge_csv(network: Network, file: IO[bytes]) -> None:
    """Gephi takes edges to be directed unless a column `type` says otherwise."""
    write_csv(network.edges.assign(type="Undirected"), file)


WRITERS = {"graphml": write_graphml, "gexf": write_gexf, "dot": write_dot, "csv": write_edge_csv}


def _with_text(table: pd.DataFrame, change: Callable[[str], str]) -> pd.DataFrame:
    texts = table.select_dtypes(exclude="number")
    return table.assign(**{name: texts[name].map(change) for name in texts.columns})


def _graph(network: Network) -> "nx.Graph[str]":
    graph: nx.Graph[str] = nx.Graph()
    for word in _records(network.words):
        graph.add_node(word.pop("id"), **word)
    for edge in _records(network.edges):
        graph.add_edge(edge.pop("source"), edge.pop("target"), **edge)
    return graph


def _records(table: pd.DataFrame) -> list[dict[Any, Any]]:
    return _with_text(table, xml_safe).to_dict("records")


def _colour(word: dict[str, Any]) -> str:
    return theme_colour(word.get("theme", 1) - 1)


def _attributes(values: dict[str, Any]) -> str:
    return ", ".join(f"{name}={_quoted(value)}" for name, value in values.items())


def _quoted(value: object) -> str:
    return '"' + str(value).replace("\\", "\\\\").replace('"', '\\"') + '"'
