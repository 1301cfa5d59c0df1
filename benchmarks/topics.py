"""`topics` and `similar` on labelled documents, beside BERTopic and k-means.

    python benchmarks/topics.py CORPORA [--sets banking77 bbc] [--runs 3] [--bertopic PYTHON]

It needs the `benchmarks` extra, and `pip install --no-deps bertopic`. The score is the adjusted
mutual information with the labels, in which documents with no topic are one more group. A time is
that of a new process, from a corpus that is loaded but not yet encoded. BERTopic's very first
start takes a minute longer, so run this twice.
"""

import json
import logging
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import mean
from typing import Any

import harness
import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_mutual_info_score

from gowdb import Corpus, Database

NEIGHBOURS, SAMPLE = 10, 300
VECTORS = """
UNWIND $documents AS id
MATCH (:Document {gowdb_key: $corpus + '/' + id})-[:HAS_VECTOR]->(vector)
RETURN id, vector.values AS vector
"""


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--sets", nargs="+", default=["banking77", "bbc"], help="in labelled/")
    parser.add_argument("--runs", type=int, default=3, help="of BERTopic and of k-means")
    parser.add_argument("--bertopic", metavar="PYTHON", help="one with all of BERTopic, to run too")
    arguments = parser.parse_args()
    logging.getLogger("gowdb").setLevel(logging.ERROR)
    with harness.server_home(arguments.home) as home, harness.database(home) as db:
        for name in arguments.sets:
            file = arguments.corpora / "labelled" / f"{name}.jsonl"
            documents = pd.read_json(file, lines=True, dtype=str)
            labels = documents.set_index("id")["label"]
            corpus = harness.load(db, f"{arguments.prefix}-{name}", documents[["id", "text"]])
            try:
                rows = ours(home, corpus, labels)
                rows += bertopic(sys.executable, "gowdb", file, labels, arguments.runs)
                if arguments.bertopic:
                    rows += bertopic(arguments.bertopic, "own", file, labels, arguments.runs)
                rows.append(k_means(db, corpus, labels, arguments.runs))
                harness.show(f"{name}: {labels.nunique()} labels", pd.DataFrame(rows), places=3)
                harness.show("Neighbours with the same label", neighbours(corpus, labels), places=3)
            finally:
                corpus.remove()  # so that the next run must encode it too


def scored(system: str, labels: pd.Series, runs: list[Any], seconds: float = np.nan) -> dict:
    """A row for some runs, each of which has a topic, or -1, for each document."""
    return {
        "system": system,
        "AMI": mean(adjusted_mutual_info_score(labels, run) for run in runs),
        "topics": round(mean(len(set(run) - {-1}) for run in runs)),
        "without": mean(float(np.mean(np.equal(run, -1))) for run in runs),
        "seconds": seconds,
    }


def ours(home: Path, corpus: Corpus, labels: pd.Series) -> list[dict]:
    def found(**options: Any) -> list[Any]:
        table = corpus.topics(show="documents", **options).set_index("document")
        return [table["topic"].fillna(-1)[labels.index].to_numpy(int)]

    def seconds() -> float:
        command = [sys.executable, "-m", "gowdb", "topics", "--corpus", corpus.name]
        environment = os.environ | {"GOWDB_HOME": str(home), "GOWDB_URI": ""}
        started = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True, env=environment)
        return time.perf_counter() - started

    first, again = seconds(), seconds()
    return [
        scored("gowdb", labels, found(), first),
        scored("gowdb, asked again", labels, found(), again),
        scored("gowdb --count", labels, found(count=labels.nunique())),
        scored("gowdb --encoder none", labels, found(encoder="none")),
    ]


def bertopic(python: str, encoder: str, file: Path, labels: pd.Series, runs: int) -> list[dict]:
    """The first run also imports its libraries and compiles UMAP, which the others need not."""
    command = [python, Path(__file__).parent / "timing/run_bertopic.py", file, str(runs), encoder]
    topics, times = [], [time.perf_counter()]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout:
            topics.append(json.loads(line))
            times.append(time.perf_counter())
    if process.returncode:
        sys.exit("BERTopic failed.")
    seconds = pd.Series(np.diff(times))
    return [
        scored(f"BERTopic, {encoder} encoder", labels, topics, seconds[0]),
        scored("  again in that process", labels, topics, seconds[1:].mean()),
    ]


def k_means(db: Database, corpus: Corpus, labels: pd.Series, runs: int) -> dict:
    stored = db.query(VECTORS, corpus=corpus.name).set_index("id")["vector"]
    vectors = np.array(stored[labels.index].tolist())
    models = (KMeans(labels.nunique(), n_init=10, random_state=seed) for seed in range(runs))
    return scored("k-means", labels, [model.fit_predict(vectors) for model in models])


def neighbours(corpus: Corpus, labels: pd.Series) -> pd.DataFrame:
    """The share of the ten most similar that have a document's label, for some of the documents."""
    sample = labels.sample(min(SAMPLE, len(labels)), random_state=0)

    def share(id_: str, method: str) -> float:
        found = corpus.similar(id_, method=method, top=NEIGHBOURS)["document"]
        return (labels[found] == labels[id_]).sum() / NEIGHBOURS

    return pd.DataFrame(
        {"method": method, "share": mean(share(id_, method) for id_ in sample.index)}
        for method in ("words", "semantic")
    )


if __name__ == "__main__":
    main()
