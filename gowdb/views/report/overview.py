"""The part of the themes that the map draws, and the corpus's keyphrases."""

from gowdb import palette
from gowdb.analysis import ranking
from gowdb.analysis.reader import Reader
from gowdb.analysis.scoring import Scoring
from gowdb.analysis.selection import Selection
from gowdb.analysis.terms import CountedTerm
from gowdb.analysis.themes import Themes
from gowdb.views import theme_maps
from gowdb.views.report.page import Item, items

_WORDS = 200
_KEYPHRASES = 30


def theme_map(found: Themes) -> Item:
    """`themes`, `words` and `edges`. The page draws as many words as fit, from the first on."""
    drawn = theme_maps.nodes(found, len(palette.THEMES), _WORDS)
    shown = drawn.assign(theme=drawn["theme"] - 1, leading=drawn["in_label"].notna())
    words = items(shown, "word", "count", "documents", "in_phrases", "theme", "leading")
    largest = found.themes.head(len(palette.THEMES))[["label", "share"]].to_dict("records")
    themes = [theme | {"colour": palette.theme_colour(i)} for i, theme in enumerate(largest)]
    edges = theme_maps.edges(found, drawn).drop(columns="weight").to_dict("records")
    return {"themes": themes, "words": words, "edges": edges, "total": len(found.themes)}


def uses(found: Themes, words: list[Item]) -> list[CountedTerm]:
    """The occurrences of the map's words, as the themes count them."""
    counts = found.graphs.counts_of([word["lemma"] for word in words])
    rows = counts.groupby("lemma").indices
    return [CountedTerm(w["text"], {}, frequencies=counts.iloc[rows[w["lemma"]]]) for w in words]


def keyphrases(reader: Reader, selection: Selection) -> list[Item]:
    """The best phrases of the documents taken together."""
    scoring = Scoring.choose(reader, "phrase")
    table = ranking.of_all(reader, selection, scoring, _KEYPHRASES)
    return items(table, "phrase", "score", "count", "documents")
