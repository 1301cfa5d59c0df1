"""The part of the themes that the map draws, and the corpus's keyphrases."""

from collections import defaultdict

from gowdb import palette
from gowdb.analysis import ranking
from gowdb.analysis.reader import Reader
from gowdb.analysis.scoring import Scoring
from gowdb.analysis.selection import Selection
from gowdb.analysis.themes import Themes
from gowdb.views.report.page import Item, items

_WORDS = 200
_LINKS = 2
_BRIDGES = 16
_SEEN_FIRST = 100
"""About how many words a wide screen shows before a theme is chosen."""
_KEYPHRASES = 30


def theme_map(found: Themes) -> Item:
    """`themes`, `words` and `edges`. The page draws as many words as fit, from the first on."""
    table = found.words[found.words["theme"] <= len(palette.THEMES)]
    shares = found.words.groupby("theme")["count"].sum() / found.words["count"].sum()
    # Themes take turns to add a word, and a larger theme's turn comes a little more often.
    turns = (table["rank"] - 1) / table["theme"].map(shares) ** 0.35
    chosen = table.loc[turns.sort_values(kind="stable").index[:_WORDS]]
    chosen = chosen.assign(theme=chosen["theme"] - 1, leading=chosen["rank"] <= 3)
    words = items(chosen, "word", "count", "documents", "theme", "leading")
    themes = [
        {"label": label, "share": shares[i + 1], "colour": palette.theme_colour(i)}
        for i, label in enumerate(table.groupby("theme")["label"].first())
    ]
    return {"themes": themes, "words": words, "edges": _edges(found, words), "total": len(shares)}


def _edges(found: Themes, words: list[Item]) -> list[Item]:
    """Each word's strongest edges to words before it, and the strongest between themes."""
    place = {word["lemma"]: i for i, word in enumerate(words)}
    links: dict[int, int] = defaultdict(int)
    edges, bridges = [], 0
    by_weight = found.edges.sort_values("weight", ascending=False, kind="stable")
    for edge in by_weight.to_dict("records"):
        if edge["source"] not in place or edge["target"] not in place:
            continue
        earlier, later = sorted((place[edge["source"]], place[edge["target"]]))
        bridging = words[earlier]["theme"] != words[later]["theme"] and later < _SEEN_FIRST
        if links[later] < _LINKS or (bridging and bridges < _BRIDGES):
            links[later] += 1
            if bridging:
                bridges += 1
            counts = {name: edge[name] for name in ("count", "documents")}
            edges.append({"source": earlier, "target": later} | counts)
    return edges


def keyphrases(reader: Reader, selection: Selection) -> list[Item]:
    """The best phrases of the documents taken together."""
    scoring = Scoring.choose(reader, "phrase")
    table = ranking.of_all(reader, selection, scoring, _KEYPHRASES)
    return items(table, "phrase", "score", "count", "documents")
