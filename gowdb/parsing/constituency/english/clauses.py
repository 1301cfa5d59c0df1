"""Verb phrases and clauses."""

from gowdb.parsing.constituency.english.labels import AUXILIARIES, FINITE, SUBJECTS
from gowdb.parsing.constituency.english.phrases import split_coordination
from gowdb.parsing.constituency.tree_builder import Growth

_ADJUNCTS = {"prep", "advmod", "npadvmod", "advcl"}
_COMPLEMENTS = {"NP", "PP", "ADJP"}
_REDUCED = {"conj", "acl", "dep", "aux", "compound", "nmod"}
_QUOTING = {",", ":", ";", '"', "“"}


class Clauses:
    """Grows each verb of a sentence into a verb phrase, a clause and a subordinate clause."""

    def __init__(self, growth: Growth) -> None:
        self._growth = growth
        self._leads: dict[int, str] = {}
        """For each verb, the tag of its outermost auxiliary so far, or else its own."""

    def grow(self, verb: int, left: list[int], right: list[int]) -> None:
        """Build everything that the verb heads."""
        growth, relations = self._growth, self._growth.relations
        self._leads[verb] = growth.tags[verb]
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
            growth.grow(verb, rest, "")  # "came and then (VP left)"
        else:
            growth.widen(verb, rest, "VP")

    def _invert(self, verb: int, left: list[int], right: list[int]) -> None:
        """A verb before its subject: "..., said the minister", or "Is it true?"."""
        growth = self._growth
        if growth.sentence.forms[-1] == "?":
            growth.grow(verb, right, "SQ")
            if left:
                growth.grow(verb, left, "SBARQ")
        else:
            growth.grow(verb, [], "VP")
            growth.grow(verb, left + right, "SINV")

    def _split_right(self, right: list[int]) -> tuple[list[int], list[int], list[int]]:
        """Part right dependents into the verb's own, conjoined phrases, and conjoined clauses."""
        growth = self._growth
        own, others, shared = split_coordination(growth, right)
        if own and others and growth.labels[own[-1]] == growth.labels[others[-1]] in _COMPLEMENTS:
            # The conjunct is like the verb's last complement, so it joins that and not the verb.
            growth.grow(own[-1], others, growth.labels[own[-1]])
            return own + shared, [], []
        done = 0
        for at, each in enumerate(others):
            if growth.relations[each] == "conj":
                if growth.labels[each].startswith("S"):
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
        growth, leads = self._growth, self._leads
        other = next((each for each in conjuncts if each in leads), -1)
        if not own and other >= 0 and leads[other] == growth.tags[other] == leads[verb]:
            growth.labels[other] = ""  # "caught and ate the fish" shares its object
            own, conjuncts = conjuncts, []
        growth.grow(verb, own, "VP")
        done = 0
        for at, dependent in enumerate(left):
            if growth.relations[dependent] in AUXILIARIES:
                if conjuncts and leads.get(other) == leads[verb]:
                    growth.grow(verb, conjuncts, "VP")
                    conjuncts = []
                growth.grow(verb, left[done : at + 1], "VP")
                leads[verb], done = growth.tags[dependent], at + 1
        if conjuncts:
            growth.grow(verb, conjuncts, "VP")
        return left[done:]

    def _is_reduced(self, verb: int, left: list[int]) -> bool:
        """Whether a verb with no subject stays a verb phrase: a conjunct, or "the work done"."""
        relation = self._growth.relations[verb]
        if relation == "ccomp":
            return self._leads[verb] in FINITE and not left
        if relation not in _REDUCED or (relation == "acl" and self._leads[verb] == "TO"):
            return False
        return not any(map(self._opens, left))

    def _opens(self, dependent: int) -> bool:
        """Whether the dependent opens a subordinate clause: "that", "if", "in which town"."""
        return self._growth.relations[dependent] == "mark" or self._growth.is_wh(dependent)

    def _clause(self, verb: int, left: list[int], own: list[int], conjuncts: list[int]) -> None:
        """The subject and the verb phrase, and around them whatever subordinates the clause."""
        growth = self._growth
        relations, relation = growth.relations, growth.relations[verb]
        opener = next((at for at, each in enumerate(left) if self._opens(each)), len(left))
        inner, outer = left[:opener], left[opener:]
        main = relation in ("ROOT", "root")
        asks = main and bool(outer) and growth.sentence.forms[-1] == "?"
        label = "SQ" if asks or any(relations[each] in AUXILIARIES for each in inner) else "S"
        if not outer:
            inner, before = self._split_run_on(inner, own, bool(conjuncts))
            conjuncts = before + conjuncts
        growth.grow(verb, inner, label)
        if conjuncts and (not outer or growth.labels[conjuncts[-1]] != "SBAR"):
            growth.grow(verb, conjuncts, label)
            conjuncts = []
        if outer:
            growth.grow(verb, outer, "SBARQ" if asks else "SBAR")
        elif relation == "relcl" or (
            relation in ("ccomp", "acl")
            and self._leads[verb] in FINITE
            and growth.sentence.heads[verb] < verb
            and growth.form_before(verb) not in _QUOTING
        ):
            growth.grow(verb, [], "SBAR")  # an unspoken "that"
        if conjuncts:
            growth.grow(verb, conjuncts, "SBAR")

    def _split_run_on(
        self, left: list[int], own: list[int], coordinated: bool
    ) -> tuple[list[int], list[int]]:
        """Part a clause's left dependents into its own, and clauses that stand beside it.

        spaCy calls the first half of "I came; I saw it" a complement, as in "I came, he said".
        Only a verb that has no other complement is taken to report.
        """
        growth, relations = self._growth, self._growth.relations
        reports = all(relations[each] in _ADJUNCTS for each in own)
        for at, dependent in enumerate(left):
            is_apart = not reports or growth.form_after(dependent) in (";", ":")
            if relations[dependent] == "ccomp" and is_apart:
                if at and growth.sentence.lemmas[left[at - 1]] in ("so", "and", "but"):
                    at -= 1
                    growth.labels[left[at]] = ""
                return left[:at], left[at:]
            if relations[dependent] == "cc" and coordinated:
                return left[:at], left[at:]
        return left, []
