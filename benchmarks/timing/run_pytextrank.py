"""pytextrank as its README runs it, on so many processes: run_pytextrank.py MODEL FILE PROCESSES"""

import json
import sys
from multiprocessing import get_context
from pathlib import Path


def rank(model: str, texts: list[str]) -> list[list[str]]:
    import pytextrank  # noqa: F401 - registers the component
    import spacy

    nlp = spacy.load(model)
    nlp.add_pipe("textrank")
    return [[phrase.text for phrase in nlp(text)._.phrases[:10]] for text in texts]


if __name__ == "__main__":
    model, count = sys.argv[1], int(sys.argv[3])
    texts = [json.loads(line)["text"] for line in Path(sys.argv[2]).read_text().splitlines()]
    if count == 1:
        rank(model, texts)
    else:
        with get_context("spawn").Pool(count) as pool:
            pool.starmap(rank, [(model, texts[i::count]) for i in range(count)])
