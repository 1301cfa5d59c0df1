"""The cache must give what spaCy's own last components would. The texts are model-written."""

import pytest
import spacy

from gowdb.parsing import lemma_cache, models
from tests.conftest import EXAMPLES

TEXTS = {
    "en": [
        *(path.read_text() for path in sorted(EXAMPLES.glob("repairs/*"))),
        "I can't say that we'd have done it, and she's sure it's theirs. Let's see: won't you?",
        "They have had to go, as that is what those who do not pay do. Nothing was being mended.",
    ],
    "fr": [
        "Les vieilles pompes n'ont pas été réparées, parce qu'il manquait des pièces à l'atelier.",
        "Nous avions changé les joints du robinet. Il est sûr que les avions volent vers l'est.",
    ],
    "de": ["Die alten Pumpen wurden im Keller repariert, weil sie kein Wasser mehr förderten."],
}


@pytest.mark.parametrize("language", TEXTS)
def test_cached_annotation_equals_plain_spacys(language, monkeypatch):
    monkeypatch.setattr(lemma_cache, "correct", lambda form, lemma, pos, *_: (lemma, pos))
    # As in the pipeline, where English takes its lemmas from a lexicon.
    unused = ["ner", "lemmatizer"] if language == "en" else ["ner"]
    nlp = spacy.load(models.locate(language, None), exclude=unused)
    texts = [" ".join(text.split()) for text in TEXTS[language]]
    plain = [
        [(len(t), t.lemma_, t.pos_, t.tag_ or t.pos_, t.dep_) for t in nlp(text)] for text in texts
    ]
    cache = lemma_cache.LemmaCache(nlp, ())
    assert nlp.pipe_names[-1] not in ("attribute_ruler", "lemmatizer")
    for _ in ("first seen", "cached"):
        assert [cache.annotate([nlp(text)])[0] for text in texts] == plain
