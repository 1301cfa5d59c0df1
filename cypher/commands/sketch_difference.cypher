// `sketch --against`: in each relation, the $top partners most typical of the documents $ours, then
// the $top most typical of $theirs. Each has its documents, their tokens, the term's occurrences in
// them, and the min_count that a partner needs there. $documents lists the documents of both.
// With a and b pairs in the two, and s our share of the term's occurrences:
//   difference = (a - (a + b) s) / sqrt((a + b) s (1 - s)), the z of a binomial test
// It is null if the term occurs on one side only.
// :param {corpus: 'demo', documents: ['kettle.txt', 'steam-iron.txt'], ours: {documents: ['kettle.txt'], tokens: 70, occurrences: 3, min_count: 1}, theirs: {documents: ['steam-iron.txt'], tokens: 60, occurrences: 2, min_count: 1}, terms: [{words: [{lemma: 'water'}]}], labels: {subject: ['nsubj'], object: ['dobj'], agent: [], modifier: ['amod', 'compound'], possessor: [], complement: [], prepositional: []}, words: {}, stop_words: [], top: 5}
CALL () { INCLUDE terms/occurrences }
WITH document, collect({sentence: sentence, first: first, last: last}) AS occurrences
WITH document.id IN $ours.documents AS is_ours, occurrences
CALL (occurrences) { INCLUDE steps/relations WITH null AS $relation, null AS $negated, false AS $of_verbs }
WITH relation, negated, lemma,
  count(CASE WHEN is_ours THEN 1 END) AS a, min(CASE WHEN is_ours THEN kept END) AS a_kept,
  count(CASE WHEN NOT is_ours THEN 1 END) AS b, min(CASE WHEN NOT is_ours THEN kept END) AS b_kept
WITH lemma, min(a_kept) AS a_kept, min(b_kept) AS b_kept,
  collect({relation: relation, negated: negated, a: a, b: b}) AS rows,
  1.0 * $ours.occurrences / ($ours.occurrences + $theirs.occurrences) AS s
UNWIND [row IN rows WHERE row.a >= $ours.min_count OR row.b >= $theirs.min_count] AS row
WITH row.relation AS relation, row.negated AS negated, {
  lemma: lemma, a: row.a, b: row.b, a_kept: a_kept, b_kept: b_kept,
  difference: round((row.a - (row.a + row.b) * s)
    / CASE WHEN 0 < s < 1 THEN sqrt((row.a + row.b) * s * (1 - s)) ELSE 1 END, 9)
} AS partner
ORDER BY partner.difference DESC, partner.lemma
WITH relation, negated, collect(partner) AS partners, sum(partner.a + partner.b) AS pairs ORDER BY negated
WITH relation, collect({negated: negated, partners: partners}) AS lists, sum(pairs) AS pairs
ORDER BY pairs DESC, relation
UNWIND lists AS list
UNWIND [partner IN list.partners[..$top] WHERE partner.difference >= 0]
  + [partner IN list.partners[-$top..] WHERE partner.difference < 0] AS partner
WITH relation, list.negated AS negated, partner, partner.lemma AS lemma
CALL (lemma, partner) { INCLUDE steps/association WITH partner.a AS $pairs,
  $ours.documents AS $documents, $ours.occurrences AS $occurrences, $ours.tokens AS $tokens }
WITH relation, negated, partner, lemma, CASE WHEN partner.a_kept THEN log_dice END AS ours
CALL (lemma, partner) { INCLUDE steps/association WITH partner.b AS $pairs,
  $theirs.documents AS $documents, $theirs.occurrences AS $occurrences, $theirs.tokens AS $tokens }
RETURN relation, negated, partner.a AS count, partner.b AS other_count, ours AS log_dice,
  CASE WHEN partner.b_kept THEN log_dice END AS other_log_dice,
  CASE WHEN $ours.occurrences > 0 AND $theirs.occurrences > 0 THEN partner.difference END AS difference,
  lemma
