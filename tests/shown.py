"""Commands whose `--show-cypher` output the tests paste, on the example corpus."""

import re

from gowdb.analysis.methods import METHODS

ONE_STATEMENT = [
    "documents --where bench=kitchen",
    *(f"keywords --doc kettle.txt --doc tent.txt --top 4 --method {method}" for method in METHODS),
    "keywords --doc kettle.txt --method closeness --weight none --graph all",
    "keywords --overall",
    "keywords --by date:year --method pagerank --top 3",
    "keyphrases --doc kettle.txt",
    "keyphrases --doc kettle.txt --method degree --graph dependency",
    "concordance 'heating element' --sort left --width 20",
    "concordance citric --with acid",
    "concordance element --with heating --relation modifier",
    "search 'heating element' cable --where bench=kitchen",
    "collocates battery --top 5",
    "collocates '[battery]' --measure mi --top 5",
    "sketch owner --top 2",
    "sketch owner --where outcome=fixed --against rest --top 1",
    "contrast --where bench=kitchen --top 5",
    "contrast --by bench --edges --measure log-ratio --top 2",
    "similar kettle.txt --top 3",
    "similar kettle.txt --method semantic --top 3",
    "search limescale --method hybrid --top 3",
    "compare kettle.txt steam-iron.txt --show words --top 3",
    "compare kettle.txt steam-iron.txt --show edges --top 3",
    """concordance '[lemma="the"] []{0,2} NOUN' --doc kettle.txt""",
    "frequencies --ngrams 2 --exclude the --top 5",
    "frequencies 'ADJ cabl*|batter*' --by bench --top 2",
    "triples --by outcome --top 3",
    "triples --subject owner --lines",
    "keywords --overall --pos VERB --exclude replace --containing cable",
    "contrast --where bench=kitchen --pos ADV --top 3",
    "entities --type DATE,CARDINAL --top 5",
    "query pagerank --doc kettle.txt",
    """query 'RETURN $n + 1 AS n, "$n" AS text LIMIT $n' --param n=2""",
]
NUMBERED = [
    "corpora",
    "fields",
    "keyphrases --overall",
    "contrast --where bench=kitchen --phrases --top 3",
    "trend battery --by date:year",
    "trend --by date:year",
    "themes",
    "themes --show sentences --graph all --exclude 'power cable'",
    "topics",
    "topics --encoder none --by bench",
    "thesaurus",
    "duplicates",
    "show kettle.txt",
    "collocates owner --by outcome --top 2",
    "search cable --field bench",
    "evaluate --gold bench --doc kettle.txt --doc tent.txt",
    "compare kettle.txt steam-iron.txt",
    "explain kettle.txt water --method pagerank",
]


def numbered_statements(script):
    """Each statement of a script with the comment that numbers it."""
    return re.findall(r"(?ms)^// Statement \d+ of \d+: .*?;$", script)
