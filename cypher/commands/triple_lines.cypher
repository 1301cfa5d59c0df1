// `triples --lines`: the first $top triples in the order of the text, each in its context.
// The parameters are as in triples.cypher, and $width as in steps/line.cypher.
// :param {corpus: 'demo', documents: ['kettle.txt'], terms: [], roles: [], labels: {subject: ['nsubj'], object: ['dobj', 'nsubjpass'], agent: ['agent'], modifier: [], possessor: [], complement: [], prepositional: [], passive: ['nsubjpass']}, words: {}, stop_words: [], width: 60, top: 10}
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
WITH document.id AS document, sentence.index AS index, sentence.text AS text, start, end, subject, verb, object, negated
ORDER BY document, index, start, end, subject, verb, object LIMIT $top
CALL (text, start, end) { INCLUDE steps/line WITH 'text' AS $sort }
RETURN document, index AS sentence, subject, verb, object, negated, left, match, right
