"""GraphML, GEXF, DOT and CSV."""

import os
import re
import stat
from collections.abc import Callable
from math import sqrt
from typing import IO, Any

import networkx as nx
import pandas as pd

from gowdb.palette import GREY, rgb, theme_colour, tint
from gowdb.views.escaping import spreadsheet_text
from gowdb.views.exports.network import Network
from gowdb.views.files import xml_safe

_NOT_IN_XML_NAME = re.compile(
    r"[^-.0-9:A-Z_a-z\xb7\xc0-\xd6\xd8-\xf6\xf8-\u037d\u037f-\u1fff\u200c\u200d\u203f\u2040"
    r"\u2070-\u218f\u2c00-\u2fef\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\ufffd\U00010000-\U000effff]"
    r"|_(?=x[0-9A-F]{4})"  # or a word could equal another's escaped form
)


def write_graphml(network: Network, file: IO[bytes]) -> None:
    """Write GraphML. Its schema takes only XML names as ids, so `c++` is `c_x002B__x002B_`.

    Every word also has its lemma, unescaped, as an attribute.
    """
    graph = _graph(network)
    for lemma, word in graph.nodes(data=True):
        word["lemma"] = lemma
    nx.write_graphml(nx.relabel_nodes(graph, _xml_name), file)


def write_gexf(network: Network, file: IO[bytes]) -> None:
    """Write GEXF, with a size by count and a colour by theme, which Gephi shows on opening."""
    graph, most = _graph(network), network.words["count"].max()
    for _, word in graph.nodes(data=True):
        colour = dict(zip("rgb", rgb(_colour(word)), strict=True)) | {"a": 1.0}
        word["viz"] = {"color": colour, "size": round(5 + 35 * sqrt(word["count"] / most), 1)}
    nx.write_gexf(graph, file)


def write_dot(network: Network, file: IO[bytes]) -> None:
    """Write Graphviz's DOT, with a colour by theme."""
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
    """Write CSV in UTF-8.

    Excel garbles all but ASCII unless a byte order mark comes first. The mark would confuse the
    reader of a pipe, so only a file that needs it gets it.
    """
    text = _map_text(table, spreadsheet_text).to_csv(index=False, lineterminator="\n")
    needs_mark = not text.isascii() and _is_empty_file(file)
    file.write(text.encode("utf-8-sig" if needs_mark else "utf-8"))


def write_edge_csv(network: Network, file: IO[bytes]) -> None:
    """Write the edges as CSV, with a column `type`, or Gephi would take them to be directed."""
    write_csv(network.edges.assign(type="Undirected"), file)


WRITERS = {"graphml": write_graphml, "gexf": write_gexf, "dot": write_dot, "csv": write_edge_csv}


def _is_empty_file(stream: IO[bytes]) -> bool:
    try:
        status = os.fstat(stream.fileno())
    except (OSError, AttributeError):  # a stream in memory
        return False
    return stat.S_ISREG(status.st_mode) and status.st_size == 0


def _xml_name(text: str) -> str:
    return _NOT_IN_XML_NAME.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _map_text(table: pd.DataFrame, change: Callable[[str], str]) -> pd.DataFrame:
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
    """The rows, each without what it lacks."""
    rows = _map_text(table, xml_safe).to_dict("records")
    return [{name: value for name, value in row.items() if pd.notna(value)} for row in rows]


def _colour(word: dict[str, Any]) -> str:
    return theme_colour(word.get("theme", 1) - 1)


def _attributes(values: dict[str, Any]) -> str:
    return ", ".join(f"{name}={_quoted(value)}" for name, value in values.items())


def _quoted(value: object) -> str:
    return '"' + str(value).replace("\\", "\\\\").replace('"', '\\"') + '"'
