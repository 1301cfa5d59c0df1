"""Verb phrases and clauses."""

from gowdb.parsing.constituency.english.labels import AUXILIARIES, FINITE, SUBJECTS
from gowdb.parsing.constituency.english.phrases import split_coordination
from gowdb.parsing.constituency.tree_builder import TreeBuilder
from gowdb.text.model import ROOT_RELATIONS

_ADJUNCTS = {"prep", "advmod", "npadvmod", "advcl"}
_COMPLEMENTS = {"NP", "PP", "ADJP"}
_REDUCED = {"conj", "acl", "dep", "aux", "compound", "nmod"}
_QUOTING = {",", ":", ";", '"', "“"}


class Clauses:
    """Builds the verb phrase, the clause and any subordinate clause that each verb heads."""

    def __init__(self, builder: TreeBuilder) -> None:
        self._builder = builder
        self._lead_tags: dict[int, str] = {}
        """For each verb, the tag of its outermost auxiliary so far, or else its own."""

    def build(self, verb: int, left: list[int], right: list[int]) -> None:
        """Build everything that the verb heads."""
        builder, relations = self._builder, self._builder.relations
        self._lead_tags[verb] = builder.tags[verb]
        subjects = [each for each in left if relations[each] in SUBJECTS]
        if not subjects and right and relations[right[0]] == "nsubj":
            self._invert(verb, left, right)
            return
        own, phrases, clauses = self._split_right(right)
        subject = subjects[0] if subjects else -1
        rest = self._verb_phrase(verb, [each for each in left if each > subject], own, phrases)
        rest += [each for each in left if each <= subject]
        if subjects or clauses or not self._is_reduced(verb, rest):
            self._clause(verb, rest, own, clauses)
        elif relations[verb] == "conj" and rest:
            builder.wrap(verb, rest, "")  # "came and then (VP left)"
        else:
            builder.widen(verb, rest, "VP")

    def _invert(self, verb: int, left: list[int], right: list[int]) -> None:
        """A verb before its subject: "..., said the minister", or "Is it true?"."""
        builder = self._builder
        if builder.sentence.forms[-1] == "?":
            builder.wrap(verb, right, "SQ")
            if left:
                builder.wrap(verb, left, "SBARQ")
        else:
            builder.wrap(verb, [], "VP")
            builder.wrap(verb, left + right, "SINV")

    def _split_right(self, right: list[int]) -> tuple[list[int], list[int], list[int]]:
        """Split right dependents into the verb's own, conjoined phrases, and conjoined clauses."""
        builder = self._builder
        own, others, shared = split_coordination(builder, right)
        if own and others and builder.labels[own[-1]] == builder.labels[others[-1]] in _COMPLEMENTS:
            # The conjunct is like the verb's last complement, so it joins that and not the verb.
            builder.wrap(own[-1], others, builder.labels[own[-1]])
            return own + shared, [], []
        done = 0
        for at, each in enumerate(others):
            if builder.relations[each] == "conj":
                if builder.labels[each].startswith("S"):
                    return own, others[:done], others[done:] + shared
                done = at + 1
        if done:
            return own, others + shared, []
        return own, [], others + shared

    def _verb_phrase(
        self, verb: int, left: list[int], own: list[int], conjuncts: list[int]
    ) -> list[int]:
        """One verb phrase, and one more for each auxiliary. Gives what is left of `left`.

        Conjuncts join at the level of their own form: "has (come and gone)", "(has come) and went".
        """
        builder, lead_tags = self._builder, self._lead_tags
        other = next((each for each in conjuncts if each in lead_tags), -1)
        if not own and other >= 0 and lead_tags[other] == builder.tags[other] == lead_tags[verb]:
            builder.labels[other] = ""  # "caught and ate the fish" shares its object
            own, conjuncts = conjuncts, []
        builder.wrap(verb, own, "VP")
        done = 0
        for at, dependent in enumerate(left):
            if builder.relations[dependent] in AUXILIARIES:
                if conjuncts and lead_tags.get(other) == lead_tags[verb]:
                    builder.wrap(verb, conjuncts, "VP")
                    conjuncts = []
                builder.wrap(verb, left[done : at + 1], "VP")
                lead_tags[verb], done = builder.tags[dependent], at + 1
        if conjuncts:
            builder.wrap(verb, conjuncts, "VP")
        return left[done:]

    def _is_reduced(self, verb: int, left: list[int]) -> bool:
        """Whether a verb with no subject stays a verb phrase: a conjunct, or "the work done"."""
        relation = self._builder.relations[verb]
        if relation == "ccomp":
            return self._lead_tags[verb] in FINITE and not left
        if relation not in _REDUCED or (relation == "acl" and self._lead_tags[verb] == "TO"):
            return False
        return not any(map(self._opens, left))

    def _opens(self, dependent: int) -> bool:
        """Whether the dependent opens a subordinate clause: "that", "if", "in which town"."""
        return self._builder.relations[dependent] == "mark" or self._builder.is_wh(dependent)

    def _clause(self, verb: int, left: list[int], own: list[int], conjuncts: list[int]) -> None:
        """The subject and the verb phrase, and around them whatever subordinates the clause."""
        builder = self._builder
        relations, relation = builder.relations, builder.relations[verb]
        opener = next((at for at, each in enumerate(left) if self._opens(each)), len(left))
        inner, outer = left[:opener], left[opener:]
        main = relation in ROOT_RELATIONS
        asks = main and bool(outer) and builder.sentence.forms[-1] == "?"
        label = "SQ" if asks or any(relations[each] in AUXILIARIES for each in inner) else "S"
        if not outer:
            inner, before = self._split_run_on(inner, own, bool(conjuncts))
            conjuncts = before + conjuncts
        builder.wrap(verb, inner, label)
        if conjuncts and (not outer or builder.labels[conjuncts[-1]] != "SBAR"):
            builder.wrap(verb, conjuncts, label)
            conjuncts = []
        if outer:
            builder.wrap(verb, outer, "SBARQ" if asks else "SBAR")
        elif relation == "relcl" or (
            relation in ("ccomp", "acl")
            and self._lead_tags[verb] in FINITE
            and builder.sentence.heads[verb] < verb
            and builder.form_before(verb) not in _QUOTING
        ):
            builder.wrap(verb, [], "SBAR")  # an unspoken "that"
        if conjuncts:
            builder.wrap(verb, conjuncts, "SBAR")

    def _split_run_on(
        self, left: list[int], own: list[int], coordinated: bool
    ) -> tuple[list[int], list[int]]:
        """Split a clause's left dependents into its own, and clauses that stand beside it.

        spaCy calls the first half of "I came; I saw it" a complement, as in "I came, he said".
        Only a verb that has no other complement is taken to report.
        """
        builder, relations = self._builder, self._builder.relations
        reports = all(relations[each] in _ADJUNCTS for each in own)
        for at, dependent in enumerate(left):
            is_apart = not reports or builder.form_after(dependent) in (";", ":")
            if relations[dependent] == "ccomp" and is_apart:
                if at and builder.sentence.lemmas[left[at - 1]] in ("so", "and", "but"):
                    at -= 1
                    builder.labels[left[at]] = ""
                return left[:at], left[at:]
            if relations[dependent] == "cc" and coordinated:
                return left[:at], left[at:]
        return left, []
