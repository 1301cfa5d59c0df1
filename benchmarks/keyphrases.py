"""Score gowdb's default ranker beside other keyphrase extractors, all from plain text.

    python benchmarks/keyphrases.py CORPORA [--systems gowdb semantic singlerank keybert ...]

CORPORA holds `inspec_test.jsonl` and `boudin2013/`, with `semeval/`, `deft/` and `references/`.
The peers that need a tagger get the spaCy model that gowdb uses. None of them is fitted.
`keybert` needs `pip install keybert`, which brings PyTorch.
"""

import argparse
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import harness
import pandas as pd
import spacy
from spacy.lang.char_classes import HYPHENS
from spacy.language import Language

from gowdb import Database
from gowdb.evaluation import gold, tables
from gowdb.evaluation.matching import Matching
from gowdb.evaluation.measures import hits
from gowdb.parsing.models import locate

TOP = 10
PEER_TERMS = 30
"""More than are scored, because terms that repeat a stem take no place."""
TITLES = ("Inspec", "SemEval", "DEFT")
KEYBERT_MODELS = {
    "en": "sentence-transformers/all-MiniLM-L6-v2",
    "fr": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}
"""The two that KeyBERT recommends."""
NOUN_PHRASES = {"en": re.compile("A*N+"), "fr": re.compile("A*N+A*")}
"""KeyBERT's candidates, as patterns over A for an adjective and N for a noun or a name."""


@dataclass(frozen=True)
class Dataset:
    name: str
    language: str
    texts: dict[str, str]
    gold: gold.Gold
    stemmed_gold: bool = False


def dataset(corpora: Path, name: str) -> Dataset:
    if name == "inspec":
        with (corpora / "inspec_test.jsonl").open(encoding="utf-8") as lines:
            rows = [json.loads(line) for line in lines]
        keyphrases = gold.from_values({row["id"]: row["keyphrases"] for row in rows})
        return Dataset(name, "en", {row["id"]: row["text"] for row in rows}, keyphrases)
    folder = corpora / "boudin2013"
    texts = {path.stem: untagged(path) for path in sorted((folder / name).glob("*.pre"))}
    keyphrases = gold.from_file(folder / "references" / f"{name}.ref")
    return Dataset(name, "fr" if name == "deft" else "en", texts, keyphrases, name == "semeval")


def untagged(path: Path) -> str:
    lines = path.read_text(encoding="utf-8").splitlines()
    return "\n".join(" ".join(token.rpartition("/")[0] for token in line.split()) for line in lines)


def ours(db: Database, system: str, data: Dataset, arguments: argparse.Namespace) -> pd.DataFrame:
    semantic = system == "semantic" and data.language == "en"  # the encoder reads only English
    corpus = harness.load(
        db,
        f"{arguments.prefix}-{data.name}-{'semantic' if semantic else 'plain'}",
        [{"id": id_, "text": text} for id_, text in data.texts.items()],
        language=data.language,
        semantic=semantic,
    )
    return corpus.evaluate(data.gold, top=TOP, stemmed_gold=data.stemmed_gold, per_document=True)


def pytextrank(data: Dataset) -> Iterator[list[str]]:
    import pytextrank  # noqa: F401 - registers the pipe

    nlp = spacy.load(locate(data.language, None))
    nlp.add_pipe("textrank")
    for text in data.texts.values():
        yield [phrase.text for phrase in nlp(text)._.phrases[:PEER_TERMS]]


def yake(data: Dataset) -> Iterator[list[str]]:
    from yake import KeywordExtractor

    extractor = KeywordExtractor(lan=data.language, top=PEER_TERMS)
    for text in data.texts.values():
        given = text if data.name == "inspec" else with_sentence_marks(text)
        yield [phrase for phrase, _ in extractor.extract_keywords(given)]


def with_sentence_marks(text: str) -> str:
    """YAKE finds sentences by a closed-up full stop and a capital, which tagged text has lost."""
    return "\n".join(line[:1].upper() + line[1:].replace(" .", ".") for line in text.split("\n"))


def keeping_hyphens(language: str) -> Language:
    """The model, made to keep *real-time* as one token as gowdb does. Both peers gain by it."""
    nlp = spacy.load(locate(language, None), exclude=["ner", "parser", "lemmatizer"])
    infixes = [rule for rule in nlp.Defaults.infixes if HYPHENS not in rule]
    nlp.tokenizer.infix_finditer = spacy.util.compile_infix_regex(infixes).finditer
    return nlp


def singlerank(data: Dataset) -> Iterator[list[str]]:
    """textacy's TextRank, with the settings that its manual gives for SingleRank."""
    from textacy.extract.keyterms import textrank

    nlp = keeping_hyphens(data.language)
    for doc in map(nlp, data.texts.values()):
        ranked = textrank(
            doc, normalize="lower", window_size=10, edge_weighting="count", topn=PEER_TERMS
        )
        yield [phrase for phrase, _ in ranked]


def keybert(data: Dataset) -> Iterator[list[str]]:
    """KeyBERT, choosing among noun phrases in place of its default of single words."""
    from keybert import KeyBERT
    from sklearn.feature_extraction.text import CountVectorizer

    nlp = keeping_hyphens(data.language)
    letters = {"ADJ": "A", "NOUN": "N", "PROPN": "N"}

    def noun_phrases(text: str) -> list[str]:
        doc = nlp(text)
        pattern = "".join(letters.get(token.pos_, ".") for token in doc)
        found = NOUN_PHRASES[data.language].finditer(pattern)
        return [doc[match.start() : match.end()].text.lower() for match in found]

    texts = list(data.texts.values())
    candidates = {text: noun_phrases(text) for text in texts}
    vectorizer = CountVectorizer(analyzer=candidates.__getitem__)
    model = KeyBERT(KEYBERT_MODELS[data.language])
    for ranked in model.extract_keywords(texts, vectorizer=vectorizer, top_n=PEER_TERMS):
        yield [phrase for phrase, _ in ranked]


PEERS = {"keybert": keybert, "singlerank": singlerank, "pytextrank": pytextrank, "yake": yake}


def peer(system: str, data: Dataset, keep: Path | None) -> pd.DataFrame:
    """A peer's phrases, scored as `evaluate` scores gowdb's."""
    kept = keep / f"{system}-{data.name}.json" if keep else None
    if kept and kept.exists():
        phrases = json.loads(kept.read_text())
    else:
        phrases = dict(zip(data.texts, PEERS[system](data), strict=True))
        if kept:
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.write_text(json.dumps(phrases))
    matching = Matching.choose(data.language, None, None, data.stemmed_gold)
    wanted = {id_: matching.gold(terms) for id_ in data.texts if (terms := data.gold.get(id_))}
    marks = {
        id_: hits((matching.spellings(text, text, {}) for text in phrases[id_]), terms, TOP)
        for id_, terms in wanted.items()
    }
    return tables.by_document(marks, wanted, [TOP])


def main() -> None:
    systems = ["gowdb", "semantic", *PEERS]
    parser = harness.parser(__doc__)
    parser.add_argument("--systems", nargs="+", choices=systems, default=systems)
    parser.add_argument("--datasets", nargs="+", choices=TITLES, default=TITLES)
    parser.add_argument("--keep-peers", type=Path, help="a folder for their phrases, to reuse")
    arguments = parser.parse_args()
    overview = pd.DataFrame({"system": arguments.systems})
    with harness.database(arguments.home) as db:
        for title in arguments.datasets:
            data = dataset(arguments.corpora, title.lower())
            scored = [
                (
                    peer(system, data, arguments.keep_peers)
                    if system in PEERS
                    else ours(db, system, data, arguments)
                ).assign(method=system, graph=None, weight=None)
                for system in arguments.systems
            ]
            table = harness.percentages(tables.summary(pd.concat(scored)))
            harness.show(f"{title}, {len(scored[0])} documents", table)
            overview[title] = overview["system"].map(table.set_index("method")["f"])
    harness.show(f"F at {TOP}", overview)


if __name__ == "__main__":
    main()
