// `contrast`: the $top terms that each group of documents uses more than the other documents do.
// $counts is a file of counts/. $members has each document's key, its tokens and the numbers of its
// groups; group g has $group_tokens[g] of the $tokens tokens.
// With a occurrences in the group's c tokens, and b in the other d:
//   G2 = 2 (a ln(a / E1) + b ln(b / E2)), E1 = c (a + b) / (c + d), E2 = d (a + b) / (c + d)
//   log ratio = log2((a / c) / (b / d)), a count of zero being 0.5
//   simple maths = (a per million + 1) / (b per million + 1)
//   DP = half the sum, over the group's documents, of |share of the occurrences - share of the tokens|
// Lopsided terms come last. If $measure is a ratio, so do the doubtful: G2 under 10.83, p over 0.001.
// $excluded is as in keywords.cypher.
// :param {counts: 'counts/word_counts', members: [{key: 'demo/kettle.txt', tokens: 70, groups: [0]}, {key: 'demo/toaster.txt', tokens: 60, groups: []}], group_tokens: [70], tokens: 130, measure: 'g2', min_count: 1, excluded: null, top: 10}
WITH $members AS members
CALL (members) { INCLUDE $counts }
WITH members, lemma, places, counts, reduce(total = 0, count IN counts | total + count) AS total
WHERE total >= $min_count AND all(lemma IN [] + lemma WHERE ($excluded IS NULL OR none(part IN split(lemma, ' ') WHERE part IN $excluded['words'])
    AND none(phrase IN $excluded['phrases'] WHERE ' ' + lemma + ' ' CONTAINS phrase)))
CALL (members, places, counts, total) {
  UNWIND range(0, size(places) - 1) AS i
  UNWIND members[places[i]].groups AS group
  WITH group, sum(counts[i]) AS a,
    collect({count: counts[i], tokens: members[places[i]].tokens}) AS documents
  WITH group, documents, a, total - a AS b, toFloat($group_tokens[group]) AS c
  WITH group, documents, a, b, c, $tokens - c AS d
  WHERE a >= $min_count AND a * d > b * c
  RETURN group, documents, a, b, c, d
}
CALL (documents, a, c) { INCLUDE steps/lopsided WITH a AS $count, c AS $tokens }
WITH group, lemma, documents, a, b, c, lopsided,
  2 * (a * log(a * (c + d) / c / (a + b))
    + CASE b WHEN 0 THEN 0 ELSE b * log(b * (c + d) / d / (a + b)) END) AS g2,
  log(a / c / (CASE b WHEN 0 THEN 0.5 ELSE b END / d)) / log(2) AS log_ratio,
  (1e6 * a / c + 1) / (1e6 * b / d + 1) AS simple_maths
WITH group, {
  lemma: lemma, a: a, b: b, c: c, documents: documents, lopsided: lopsided,
  doubtful: $measure <> 'g2' AND g2 < 10.83,
  g2: round(g2, 9), log_ratio: round(log_ratio, 9), simple_maths: round(simple_maths, 9)
} AS term
ORDER BY term.lopsided, term.doubtful, term[$measure] DESC, term.lemma
WITH group, collect(term)[..$top] AS best ORDER BY group
UNWIND best AS term
// The shares of each kind sum to 1, so half of all their differences is the sum of the positive ones.
WITH group, term,
  [document IN term.documents | 1.0 * document.count / term.a - document.tokens / term.c] AS differences
RETURN group, term.lemma AS lemma, term.a AS count, term.b AS other_count, term.g2 AS g2,
  term.log_ratio AS log_ratio, term.simple_maths AS simple_maths, size(term.documents) AS documents,
  round(reduce(dp = 0.0, excess IN [d IN differences WHERE d > 0] | dp + excess), 9) AS dp,
  term.lopsided AS lopsided, term.doubtful AS doubtful
