"""The kinds of edge in a graph-of-words. A kind's relationship type is its name in capitals."""

EDGE_KINDS = ("proximity", "dependency", "constituency")
