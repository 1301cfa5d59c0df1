// `sketch`: a term's $top partners in each grammatical relation, by logDice. The relations with most
// pairs come first. $terms is as in terms/occurrences.cypher; steps/relations.cypher has the grammar.
// The graphs do not count be, do and have, so these have no logDice. One is listed if it is among
// the $top commonest partners.
// :param {corpus: 'demo', documents: null, terms: [{words: [{lemma: 'kettle'}]}], labels: {subject: ['nsubj'], object: ['dobj'], agent: [], modifier: ['amod', 'compound'], possessor: [], complement: [], prepositional: []}, words: {}, stop_words: [], occurrences: 4, tokens: 1500, min_count: 1, top: 5}
CALL () { INCLUDE terms/occurrences }
WITH document, collect({sentence: sentence, first: first, last: last}) AS occurrences
CALL (occurrences) { INCLUDE steps/relations WITH null AS $relation, null AS $negated, false AS $of_verbs }
WITH relation, negated, lemma, count(*) AS count, min(kept) AS kept
WITH lemma, min(kept) AS kept, collect({relation: relation, negated: negated, count: count}) AS rows
UNWIND [row IN rows WHERE row.count >= $min_count] AS row
CALL (lemma, row) { INCLUDE steps/association WITH row.count AS $pairs }
WITH row.relation AS relation, row.negated AS negated,
  {lemma: lemma, count: row.count, log_dice: CASE WHEN kept THEN log_dice END} AS partner
ORDER BY partner.log_dice IS NULL, partner.log_dice DESC, partner.lemma
WITH relation, negated, collect(partner) AS partners, sum(partner.count) AS pairs ORDER BY negated
WITH relation, collect({negated: negated, partners: partners}) AS lists, sum(pairs) AS pairs
ORDER BY pairs DESC, relation
UNWIND lists AS list
WITH relation, list.negated AS negated, list.partners AS partners
CALL (partners) {
  UNWIND range(0, size(partners) - 1) AS i
  WITH i ORDER BY partners[i].count DESC, i
  WITH collect(i)[..$top] AS commonest
  UNWIND range(0, size(partners) - 1) AS i
  WITH i ORDER BY i IN commonest AND partners[i].log_dice IS NULL DESC, i
  WITH collect(i)[..$top] AS listed
  UNWIND listed AS i
  RETURN partners[i] AS partner ORDER BY i
}
RETURN relation, negated, partner.count AS count, partner.log_dice AS log_dice, partner.lemma AS lemma
