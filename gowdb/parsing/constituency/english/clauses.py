"""Verb phrases and clauses."""

from gowdb.parsing.constituency.english.labels import AUXILIARIES, FINITE, SUBJECTS
from gowdb.parsing.constituency.english.phrases import split_coordination
from gowdb.parsing.constituency.growth import Growth


class Clauses:
    """Grows each verb of a sentence into a verb phrase, a clause and a subordinate clause."""

    def __init__(self, growth: Growth) -> None:
        self._growth = growth
        self._leads: dict[int, str] = {}
        """For each verb that is done, the tag of its first auxiliary, or else its own."""

    def grow(self, verb: int, left: list[int], right: list[int]) -> None:
        growth = self._growth
        relations, labels, tags = growth.relations, growth.labels, growth.tags
        relation = relations[verb]
        own, others, shared = split_coordination(growth, right)

        # Conjuncts wait until the verb's phrase has grown to be of their kind.
        verbal, clausal = self._sort_conjuncts(others) if others else ([], [])
        if verbal and not own and shared == [] and False:
            pass
        if not clausal and not verbal:
            own = right
        elif clausal:
            clausal += shared
        else:
            verbal += shared

        subject = opener = -1
        for at, dependent in enumerate(left):
            if relations[dependent] in SUBJECTS and subject < 0:
                subject = at
            if opener < 0 and (relations[dependent] == "mark" or growth.is_wh(dependent)):
                opener = at

        if subject < 0 and own and left and relations[left[-1]] == "ccomp":
            if relations[own[0]] == "nsubj":  # "..., said the minister"
                growth.grow(verb, [], "VP")
                growth.grow(verb, left + right, "SINV")
                self._leads[verb] = tags[verb]
                return

        growth.grow(verb, own, "VP")
        lead = tags[verb]
        done = 0
        inverted = False
        for at, dependent in enumerate(left):
            if relations[dependent] not in AUXILIARIES:
                continue
            if 0 <= subject < at:
                inverted = tags[dependent] != "TO"
                break
            if verbal and self._conjunct_lead(verbal) == lead and lead not in FINITE:
                growth.grow(verb, verbal, "VP")
                verbal = []
            between = left[done:at]
            if between and done == 0 and lead == "VBN" and tags[between[0]] == "RB" and False:
                pass
            growth.grow(verb, left[done : at + 1], "VP")
            lead, done = tags[dependent], at + 1
        self._leads[verb] = lead
        if verbal:
            growth.grow(verb, verbal, "VP")

        if subject < 0 and opener < 0 and not clausal:
            if relation == "conj" or (relation == "acl" and lead != "TO"):
                growth.widen(verb, left[done:], "VP")
                return

        if opener < done:
            opener = -1
        clause = "SQ" if inverted else "S"
        inner, outer = (left[done:], []) if opener < 0 else (left[done:opener], left[opener:])
        if clausal and opener < 0 and inner and relations[inner[-1]] == "cc":
            inner, clausal = inner[:-1], [inner[-1], *clausal]

        # A clause that is run on before this one is its equal, not its complement.
        spliced: list[int] = []
        if relation == "ROOT" and subject >= 0 and opener < 0 and not self._reports(own):
            for at, dependent in enumerate(inner):
                if relations[dependent] == "ccomp":
                    inner, spliced = inner[:at], inner[at:]
                    break
        growth.grow(verb, inner, clause)
        if spliced:
            growth.grow(verb, spliced + clausal, "S")
            clausal = []
        if clausal and (not outer or labels[clausal[-1]] != "SBAR"):
            growth.grow(verb, clausal, clause)
            clausal = []
        if outer:
            for dependent in outer:
                if relations[dependent] == "advmod" and labels[dependent] == "ADVP":
                    labels[dependent] = ""
            growth.grow(verb, outer, "SBARQ" if relation == "ROOT" else "SBAR")
        elif relation == "relcl" or (
            relation in ("ccomp", "acl") and lead in FINITE and growth.sentence.heads[verb] < verb
        ):
            growth.grow(verb, [], "SBAR")
        if clausal:
            growth.grow(verb, clausal, "SBAR")

    def _reports(self, own: list[int]) -> bool:
        growth = self._growth
        return all(growth.relations[each] in ("prep", "advmod", "npadvmod", "advcl") for each in own)

    def _sort_conjuncts(self, others: list[int]) -> tuple[list[int], list[int]]:
        """Part a coordination into the verb phrases and, from the first of them, the clauses."""
        growth = self._growth
        done = 0
        for at, each in enumerate(others):
            if growth.relations[each] == "conj":
                if growth.labels[each][:1] == "S":
                    return others[:done], others[done:]
                done = at + 1
        return (others, []) if done else ([], [])

    def _conjunct_lead(self, verbal: list[int]) -> str:
        return next((self._leads[each] for each in verbal if each in self._leads), "")
