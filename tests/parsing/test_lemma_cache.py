"""The cache must give what spaCy's own last components would. The texts are model-written."""

import pytest
import spacy

from gowdb.parsing import lemma_cache, models
from tests.conftest import EXAMPLES

TEXTS = {
    "en": [
        *(path.read_text() for path in sorted(EXAMPLES.glob("repairs/*"))),
        "I can't say that we'd have done it, and she's sure it's theirs. Won't you see?",
        "They have had to go, as that is what those who do not pay do. Nothing was being mended.",
    ],
    "fr": [
        "Les vieilles pompes n'ont pas été réparées, parce qu'il manquait des pièces à l'atelier.",
        "Nous avions changé les joints du robinet. Il est sûr que les avions volent vers l'est.",
    ],
    "de": ["Die alten Pumpen wurden im Keller repariert, weil sie kein Wasser mehr förderten."],
}


@pytest.fixture(autouse=True)
def no_corrections(monkeypatch):
    monkeypatch.setattr(lemma_cache, "correct", lambda form, lemma, pos, *_: (lemma, pos))


def differences(language, texts):
    """The tokens whose annotation is not plain spaCy's, when first seen or when cached."""
    # As in the pipeline, where English takes its lemmas from a lexicon.
    unused = ["ner", "lemmatizer"] if language == "en" else ["ner"]
    nlp = spacy.load(models.locate(language, None), exclude=unused)
    plain = [nlp(" ".join(text.split())) for text in texts]
    cache = lemma_cache.LemmaCache(nlp, ())
    assert "attribute_ruler" not in nlp.pipe_names
    return {
        token.text
        for doc in plain * 2
        for token, cached in zip(doc, cache.annotate([nlp(doc.text)])[0], strict=True)
        if cached != (len(token), token.lemma_, token.pos_, token.tag_ or token.pos_, token.dep_)
    }


@pytest.mark.parametrize("language", TEXTS)
def test_cached_annotation_equals_plain_spacys(language):
    assert differences(language, TEXTS[language]) == set()


def test_rules_about_two_tokens_do_not_apply():
    """spaCy makes *us* of the first, and calls the second a verb and not an auxiliary."""
    assert differences("en", ["Let's go.", "There are two pumps."]) == {"'s", "are"}
