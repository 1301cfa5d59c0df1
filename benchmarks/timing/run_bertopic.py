"""BERTopic at its defaults, on gowdb's encoder and every core: run_bertopic.py FILE RUNS

It prints a line of JSON for each run, with the topics and the seconds since the process began.
As sentence-transformers does, the encoder reads each text's first 256 word pieces, in batches.
"""

import json
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import psutil

from gowdb.parsing import encoder, encoder_files

BATCH = 32


def vectors(texts: list[str]) -> np.ndarray:
    model = encoder.load(encoder_files.find())
    order = np.argsort([len(text) for text in texts], kind="stable")
    batches = [[texts[i] for i in order[at : at + BATCH]] for at in range(0, len(texts), BATCH)]
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        return np.concatenate(list(threads.map(model.short_texts, batches)))[np.argsort(order)]


if __name__ == "__main__":
    from bertopic import BERTopic

    lines = Path(sys.argv[1]).read_text("utf-8").splitlines()
    documents = [json.loads(line)["text"] for line in lines]
    for _ in range(int(sys.argv[2])):
        topics, _ = BERTopic().fit_transform(documents, vectors(documents))
        seconds = time.time() - psutil.Process().create_time()
        print(json.dumps({"topics": list(map(int, topics)), "seconds": seconds}), flush=True)
