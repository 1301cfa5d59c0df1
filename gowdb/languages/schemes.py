"""What each family of parsers calls the grammatical relations of sketches and triples."""

from typing import NamedTuple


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
    passive: str = ""
    """The dependents that only a passive verb has, apart from its agent."""
    other_subject: str = ""
    """Subjects that are a clause, or an empty word such as *there*."""
    particle: str = ""
    name: str = ""
    """From the head of a name to its other words."""
    relative_clause: str = ""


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
        passive="auxpass nsubjpass",
        other_subject="csubj csubjpass expl",
        particle="prt",
        name="compound",
        relative_clause="relcl",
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
        passive="aux:pass nsubj:pass",
        other_subject="csubj csubj:pass expl expl:subj",
        particle="compound:prt",
        name="compound flat flat:name",
        relative_clause="acl:relcl",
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
        other_subject="ep",
        particle="svp",
        name="pnc",
        relative_clause="rc",
    ),
}
