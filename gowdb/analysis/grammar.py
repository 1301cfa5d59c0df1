"""What parsers call the relations of a sketch, and the little words of each language.

`wrappers/grammar.cypher` takes all of it as parameters. The schemes share no label that means two
things, and the languages no such word, so they are used together: annotated files often do not say
which they follow.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from gowdb.analysis.scope import Scope
from gowdb.spelling import fold


class Scheme(NamedTuple):
    """The labels of one family of parsers, each field as words with spaces between.

    A label with a subtype, such as `obl:tmod`, counts as its first part unless it is listed.
    """

    subject: str
    object: str
    agent: str
    """The doer of a passive verb."""
    modifier: str
    possessor: str
    complement: str
    prepositional: str
    """Dependents that count only with a preposition."""
    coordination: str
    """The links from one conjunct to the next."""
    coordinator: str
    determiner: str
    adverb: str
    negation: str = ""
    preposition_object: str = ""
    """From a preposition down to its noun."""
    case: str = ""
    """From a noun down to its preposition."""
    copula: str = ""
    """From a predicate down to its *be*."""
    main_verb: str = ""
    """From an auxiliary down to its verb, where the auxiliary heads the clause."""
    adjective_tags: str = ""
    """Tags of adjectives that the parser calls adverbs, and that the graphs thus leave out."""


SCHEMES = {
    "spaCy's English": Scheme(
        subject="nsubj",
        object="dobj nsubjpass",
        agent="agent",
        modifier="amod compound nmod",
        possessor="poss",
        complement="acomp attr xcomp",
        prepositional="prep dative",
        coordination="conj",
        coordinator="cc preconj",
        determiner="det",
        adverb="advmod",
        negation="neg",
        preposition_object="pobj",
    ),
    "Universal Dependencies": Scheme(
        subject="nsubj",
        object="obj nsubj:pass",
        agent="obl:agent",
        modifier="amod compound nmod",
        possessor="nmod:poss",
        complement="xcomp",
        prepositional="obl",
        coordination="conj",
        coordinator="cc",
        determiner="det",
        adverb="advmod",
        case="case",
        copula="cop",
    ),
    "TIGER": Scheme(
        subject="sb",
        object="oa oa2",
        agent="sbp",
        modifier="nk",
        possessor="ag",
        complement="pd",
        prepositional="mo mnr op pg cvc",
        coordination="cd cj",
        coordinator="cd",
        determiner="nk",
        adverb="mo",
        negation="ng",
        preposition_object="nk",
        main_verb="oc",
        adjective_tags="ADJD",
    ),
}


class Words(NamedTuple):
    """The lemmas that a sketch must know in one language, with spaces between."""

    no: str
    """Negative determiners."""
    not_: str
    """Negative adverbs."""
    neither: str
    nor: str
    only: str
    """What makes *not* no negation, as in *not only*."""
    be: str
    do_and_have: str
    longer: str = ""
    """What negates with *no*, as in *no longer*."""
    passive: str = ""
    """The auxiliary of the passive, where the labels do not mark one."""


WORDS = {
    "en": Words(
        "no", "not n't never", "neither", "nor", "only just", "be", "do have", longer="long longer"
    ),
    "de": Words(
        "kein keine keiner",
        "nicht nie niemals",
        "weder",
        "noch",
        "nur",
        "sein",
        "haben tun werden",
        passive="werden",
    ),
    "es": Words("ninguno ningún", "no nunca", "", "ni", "solo sólo", "ser estar", "haber hacer"),
    "fr": Words("aucun", "ne pas jamais", "", "ni", "seulement", "être", "avoir faire"),
    "it": Words("nessuno", "non", "", "né", "solo", "essere", "avere fare"),
    "nl": Words("geen", "niet nooit", "", "noch", "alleen", "zijn", "doen hebben"),
    "pt": Words("nenhum", "não nunca", "", "nem", "só apenas", "ser estar", "fazer haver ter"),
}

_ENGLISH_FUNCTION_WORDS = """
    about after all am an and any are as at be been but by can did do does each for from had has
    have he her here him his how if in into is it its may me must my no nor not of off on once or
    our out over per shall she so some such than that the their them then there these they this
    those to too under up upon us via was we were what when where which who whom why will with would
    yet you your
"""
FUNCTION_WORDS = {"en": frozenset(_ENGLISH_FUNCTION_WORDS.split())}
"""Typed in capitals, each of these is an acronym."""


def parameters(scope: Scope) -> dict[str, Any]:
    """The parameters of `wrappers/grammar.cypher`."""
    return {
        "labels": _merged(SCHEMES.values()),
        "words": _merged(WORDS.values()),
        "stop_words": [fold(word) for word in scope.stored.recipe.rules.stop_words],
    }


def knows(labels: Iterable[str]) -> bool:
    """Whether any of a parser's labels names a relation of a sketch."""
    known = {label for field in _merged(SCHEMES.values()).values() for label in field}
    return any(label.partition(":")[0] in known for label in labels)


def _merged(tables: Iterable[Scheme | Words]) -> dict[str, list[str]]:
    merged: dict[str, set[str]] = {}
    for table in tables:
        for name, words in table._asdict().items():
            merged.setdefault(name, set()).update(words.split())
    return {name: sorted(words) for name, words in merged.items()}
