// `triples`: the $top commonest subjects, verbs and objects in each of $groups, as lists.
// $terms narrow them, and are as in terms/occurrences.cypher. $roles has, for each, 0 for the subject,
// 1 for the verb or 2 for the object. $documents and a $top of null are as in frequencies.cypher.
// :param {corpus: 'demo', documents: ['kettle.txt'], groups: [{number: 0, documents: ['kettle.txt']}], terms: [], roles: [], labels: {subject: ['nsubj'], object: ['dobj', 'nsubjpass'], agent: ['agent'], modifier: [], possessor: [], complement: [], prepositional: [], passive: ['nsubjpass']}, words: {}, stop_words: [], top: 10}
CALL () { INCLUDE terms/occurrences }
WITH document, sentence, collect({role: $roles[term], first: first.index, last: last.index}) AS wanted
WITH collect({document: document, sentence: sentence, wanted: wanted}) AS matches
CALL (matches) { INCLUDE steps/verbs }
WITH document, sentence, wanted, occurrences
CALL (occurrences) {
  CALL (occurrences) { INCLUDE steps/relations WITH null AS $relation, null AS $negated, true AS $of_verbs }
  RETURN collect({verb: first, partner: partner, relation: relation, negated: negated}) AS roles
}
CALL (sentence, wanted, roles) { INCLUDE steps/triples }
WITH document, collect({subject: subject, verb: verb, object: object, negated: negated}) AS items
WITH collect({id: document.id, items: items}) AS found
CALL (found) { INCLUDE steps/in_groups }
WITH number, items
UNWIND items AS triple
WITH number, triple, count(*) AS count
ORDER BY CASE WHEN $top IS NOT NULL THEN [-count, triple.subject, triple.verb, triple.object, triple.negated] END
WITH number, collect(triple) AS triples, collect(count) AS counts
WITH number, triples[..coalesce($top, size(counts))] AS best, counts ORDER BY number
RETURN number AS group, [triple IN best | triple.subject] AS subject, [triple IN best | triple.verb] AS verb,
  [triple IN best | triple.object] AS object, counts[..size(best)] AS count, [triple IN best | triple.negated] AS negated
