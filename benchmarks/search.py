"""nDCG@10 of `search` on the Cranfield questions, beside textbook BM25 on stems."""

import json
import logging
import re
import time
from collections import Counter
from collections.abc import Callable
from math import log, log2
from statistics import mean

import harness
import pandas as pd
import Stemmer
from spacy.lang.en.stop_words import STOP_WORDS

K1, B, TOP = 1.2, 0.75, 10
Ranking = Callable[[str], list[str]]


def main() -> None:
    arguments = harness.parser(__doc__).parse_args()
    logging.getLogger("gowdb").setLevel(logging.ERROR)
    documents, questions = (
        list(
            map(json.loads, (arguments.corpora / "labelled" / name).read_text("utf-8").splitlines())
        )
        for name in ("cranfield.jsonl", "cranfield_queries.jsonl")
    )
    with harness.database(arguments.home) as db:
        corpus = harness.load(db, f"{arguments.prefix}-cranfield", documents, vectors=True)

        def ours(method: str) -> Ranking:
            return lambda text: corpus.search(text, method=method, top=TOP)["document"].tolist()

        systems = {
            "gowdb": ours("bm25"),
            "gowdb, hybrid": ours("hybrid"),
            "textbook BM25": textbook({each["id"]: each["text"] for each in documents}),
        }
        rows = []
        for name, rank in systems.items():
            started = time.perf_counter()
            score = mean(ndcg(rank(each["text"]), set(each["relevant"])) for each in questions)
            seconds = (time.perf_counter() - started) / len(questions)
            rows.append({"system": name, "nDCG@10": score, "seconds a question": seconds})
    harness.show(f"{len(questions)} questions", pd.DataFrame(rows), places=3)


def ndcg(ranked: list[str], relevant: set[str]) -> float:
    gain = sum(1 / log2(rank + 2) for rank, id_ in enumerate(ranked) if id_ in relevant)
    return gain / sum(1 / log2(rank + 2) for rank in range(min(TOP, len(relevant))))


def textbook(texts: dict[str, str]) -> Ranking:
    """BM25 with Lucene's IDF, on Snowball's stems of the words that spaCy's stop list lacks."""
    stemmer = Stemmer.Stemmer("english")

    def stems(text: str) -> list[str]:
        return stemmer.stemWords(
            [w for w in re.findall(r"\w+", text.lower()) if w not in STOP_WORDS]
        )

    counts = {id_: Counter(stems(text)) for id_, text in texts.items()}
    frequencies = Counter(stem for each in counts.values() for stem in each)
    mean_length = mean(each.total() for each in counts.values())
    norms = {id_: K1 * (1 - B + B * each.total() / mean_length) for id_, each in counts.items()}

    def rank(question: str) -> list[str]:
        scores: Counter[str] = Counter()
        for stem in sorted(set(stems(question))):
            idf = log(1 + (len(texts) - frequencies[stem] + 0.5) / (frequencies[stem] + 0.5))
            for id_, each in counts.items():
                if tf := each[stem]:
                    scores[id_] += idf * (K1 + 1) * tf / (norms[id_] + tf)
        return [id_ for id_, _ in scores.most_common(TOP)]

    return rank


if __name__ == "__main__":
    main()
