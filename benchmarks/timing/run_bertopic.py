"""BERTopic at its defaults, on every core: run_bertopic.py FILE RUNS ENCODER

ENCODER is `own`, for its own on PyTorch, or `gowdb`. Either reads each text's first 256 word
pieces, in batches. After each run it prints the topics as a line of JSON.
"""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from bertopic import BERTopic

BATCH = 32


def vectors(texts: list[str]) -> np.ndarray:
    from gowdb.parsing import encoder, encoder_files

    model = encoder.load(encoder_files.find())
    order = np.argsort([len(text) for text in texts], kind="stable")
    batches = [[texts[i] for i in order[at : at + BATCH]] for at in range(0, len(texts), BATCH)]
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        return np.concatenate(list(threads.map(model.short_texts, batches)))[np.argsort(order)]


if __name__ == "__main__":
    file, runs, encoder = sys.argv[1:]
    documents = [json.loads(line)["text"] for line in Path(file).read_text("utf-8").splitlines()]
    for _ in range(int(runs)):
        given = vectors(documents) if encoder == "gowdb" else None
        topics, _ = BERTopic().fit_transform(documents, given)
        print(json.dumps(list(map(int, topics))), flush=True)
