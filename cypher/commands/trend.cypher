// `trend` with no term: how far each term with $min_count occurrences rises over ordered groups.
// Terms that the user names are counted by terms/term_counts.cypher instead.
// $counts, $members and $group_tokens are as in contrast.cypher.
// z is the score test for a trend in rates: the sum over occurrences of (g - m) / sqrt(count x v),
// where g is the number of the group, and m and v are its mean and variance over all tokens.
// A term's counts by document are passed on, for a stricter test, only if |z| exceeds $least_z.
// The search for bursts needs those of every term, and sets it to -1.
// :param {counts: 'counts/word_counts', members: [{key: 'demo/kettle.txt', tokens: 70, groups: [0]}, {key: 'demo/toaster.txt', tokens: 60, groups: [1]}], group_tokens: [70, 60], min_count: 2, least_z: 1.96}
UNWIND range(0, size($group_tokens) - 1) AS g
WITH g, toFloat($group_tokens[g]) AS n
WITH sum(n) AS tokens, sum(g * n) / sum(n) AS mean, sum(g * g * n) / sum(n) AS mean_square
WITH $members AS members, tokens, mean, mean_square - mean ^ 2 AS variance
CALL (members) { INCLUDE $counts }
WITH members, tokens, mean, variance, lemma, places, counts
CALL (members, places, counts, mean, variance) {
  UNWIND range(0, size(places) - 1) AS i
  UNWIND members[places[i]].groups AS g
  WITH sum(counts[i]) AS count, sum(counts[i] * (g - mean)) AS moment
  WHERE count >= $min_count AND variance > 0
  RETURN count, round(moment / sqrt(count * variance), 9) AS z
}
WITH tokens, lemma, count, z, CASE WHEN abs(z) > $least_z THEN
  [i IN range(0, size(places) - 1) | {place: places[i], count: counts[i], tokens: members[places[i]].tokens}]
END AS documents
CALL (documents, count, tokens) { INCLUDE steps/lopsided WITH count AS $count, tokens AS $tokens }
RETURN lemma, count, z, lopsided, [document IN documents | document.place] AS places,
  [document IN documents | document.count] AS counts
