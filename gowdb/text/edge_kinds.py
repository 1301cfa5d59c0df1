"""The kinds of edge in a graph-of-words. A kind's relationship type is its name in capitals.

Each is built by the function of its name in `graphs/pairs.py`.
"""

EDGE_KINDS = ("proximity", "dependency", "constituency")
