"""`duplicates`, held to a comparison of all pairs. The texts are model-written."""

import random
from itertools import combinations, pairwise

import pytest

from gowdb.analysis.resemblance import Shingler, near_copies
from gowdb.errors import UsageError

REVIEW = (
    "The kettle boils quickly and the handle stays cool, but the lid rattles and the filter "
    "came loose in the second week, so we sent it back to the shop for a refund."
)
TEXTS = {
    "a": REVIEW,
    "b": REVIEW,
    "c": f"{REVIEW} Never again.",
    "d": "Thanks!",
    "e": "THANKS",
    "f": "Lovely 😀",
    "g": "Lovely 😡",
    "h": "The tent leaks at the seams.",
    "i": "At the seams the tent leaks.",
    "j": "???",
    "k": "!!!",
}


def resemblance(a, b):
    a, b = (set(pairwise(["", *text.split(), ""])) for text in (a, b))
    return len(a & b) / len(a | b)


def edited_texts(seed):
    """Texts of few words, each made from an earlier one by small edits."""
    chance = random.Random(seed)
    words = [f"w{n}" for n in range(chance.choice([4, 30, 300]))]
    texts = [chance.choices(words, k=chance.randint(1, 40)) for _ in range(6)]
    for _ in range(60):
        text = list(chance.choice(texts))
        place = chance.randrange(len(text) + 1)
        text[place : place + chance.randint(0, 2)] = chance.choices(words, k=chance.randint(1, 2))
        texts.append(text)
    return [" ".join(text) for text in texts]


@pytest.mark.parametrize("least", [0.5, 0.8, 0.9, 1.0])
def test_every_near_copy_is_found_and_resembles_one_that_is_kept(least):
    found = 0
    for seed in range(25):
        texts = edited_texts(seed)
        copies = list(near_copies(list(map(Shingler().shingles, texts)), least))
        kept = set(range(len(texts))).difference(each.copy for each in copies)
        for copy, original, similarity in copies:
            assert original in kept
            assert similarity == pytest.approx(resemblance(texts[copy], texts[original]))
            assert similarity >= least
        assert all(resemblance(texts[a], texts[b]) < least for a, b in combinations(kept, 2))
        found += len(copies)
    assert found


@pytest.fixture(scope="module")
def reviews(new_corpus):
    return new_corpus([{"id": id_, "text": text, "stars": 3} for id_, text in TEXTS.items()])


def test_groups(reviews, cli_rows):
    rows = cli_rows("duplicates", "--corpus", reviews.name, "--field", "stars")
    assert [(r["group"], r["document"], r["kind"], r["copy_of"]) for r in rows] == [
        (1, "c", "keep", None),
        (1, "a", "near", "c"),
        (1, "b", "exact", "a"),
        (2, "d", "keep", None),
        (2, "e", "near", "d"),
    ]
    plain = [TEXTS[id_].lower().replace(",", "").replace(".", "") for id_ in "ac"]
    assert rows[1]["similarity"] == pytest.approx(resemblance(*plain))
    assert (rows[3]["text"], rows[3]["stars"]) == ("Thanks!", 3)


def test_only_the_chosen_documents_are_compared_at_the_threshold(reviews):
    assert reviews.duplicates(doc=["b", "c", "d"])["document"].tolist() == ["c", "b"]
    assert reviews.duplicates(min_similarity=1)["document"].tolist() == list("abde")
    for nothing in (["a", "h"], []):
        table = reviews.duplicates(doc=nothing)
        assert table.empty
        assert list(table.columns) == list(reviews.duplicates().columns)


@pytest.mark.parametrize("value", [0.2, 80, float("nan")])
def test_a_threshold_out_of_range_is_refused(reviews, value):
    with pytest.raises(UsageError, match=r"min_similarity.* from 0\.5 to 1"):
        reviews.duplicates(min_similarity=value)


def test_remove_takes_the_ids(new_corpus):
    corpus = new_corpus(TEXTS)
    for expected in (3, 0):
        groups = corpus.duplicates()
        assert corpus.remove(doc=groups.loc[groups["kind"] != "keep", "document"]) == expected
    assert corpus.documents()["document"].tolist() == list("cdfghijk")


def test_a_load_counts_its_exact_copies(new_corpus, one_parser):
    def rows(ids, texts):
        return [{"id": id_, "text": TEXTS[text]} for id_, text in zip(ids, texts, strict=True)]

    corpus = new_corpus()
    first = corpus.ingest(rows("1234", "aaad"))
    assert "Exact copies of another document: 2." in repr(first)
    assert corpus.ingest(rows("1234", "aaad")).copies == 0
    assert corpus.ingest(rows("5678", "dehh")).copies == 2
    assert (corpus.duplicates()["kind"] == "exact").sum() == 4
