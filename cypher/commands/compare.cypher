// `compare`: two graphs-of-words side by side. Each of $sides is {document, kinds}, and $kinds has
// the kinds of both. The items compared are as $aspect says: 'words', weighed by count; 'degrees',
// which are words weighed by weighted degree; or 'edges', by weight.
// With p and q an item's shares of the weight of each side, jaccard = sum min(p, q) / sum max(p, q).
// Three rows each list the $top `items` by a score, in which an edge's IDF is the mean of its words':
//   both:   IDF x min(p, q)^2 / max(p, q), where both have the item
//   first:  IDF x (p - q)^2 / (p + q), where p > q
//   second: the same, where q > p
// `size` counts the items that the side has. The first row also has p and q of all shared items.
// :param {corpus: 'demo', sides: [{document: 'kettle.txt', kinds: ['PROXIMITY']}, {document: 'steam-iron.txt', kinds: ['PROXIMITY']}], kinds: ['PROXIMITY'], aspect: 'edges', top: 10}
MATCH (corpus:Corpus {gowdb_key: $corpus})
UNWIND [0, 1] AS side
CALL (corpus, side) {
  MATCH (:Document {gowdb_key: $corpus + '/' + $sides[side].document})-[:HAS_WORD]->(word)
  MATCH (word)-[:INSTANCE_OF]->(lemma)
  WITH word, COUNT { (lemma)<-[:INSTANCE_OF]-() } AS df
  WITH word, log((corpus.documents + 1.0) / df) AS idf ORDER BY word.index
  RETURN collect({node: word, lemma: word.lemma, text: word.text, idf: idf}) AS words
}
WITH side, $sides[side].kinds AS kinds, words
UNWIND words AS one
WITH side, kinds, words, one, one.node AS word

// A word is taken as an edge to itself.
CALL (word, kinds) {
  WITH word WHERE $aspect = 'words'
  RETURN word AS other, word.count AS count, word.count AS w
  UNION ALL
  WITH word WHERE $aspect = 'degrees'
  MATCH (word)-[edge:$any($kinds)]-() WHERE type(edge) IN kinds
  WITH word, sum(edge.weight) AS w
  RETURN word AS other, word.count AS count, w
  UNION ALL
  WITH word WHERE $aspect = 'edges'
  MATCH (word)-[edge:$any($kinds)]->(other) WHERE type(edge) IN kinds
  RETURN other, edge.count AS count, edge.weight AS w
}
WITH side, count, toFloat(w) AS w, one, words[other.index] AS two
WITH one.lemma AS lemma, two.lemma AS other_lemma, collect(one) AS ones, collect(two) AS twos,
  sum(CASE side WHEN 0 THEN count ELSE 0 END) AS a, round(sum(CASE side WHEN 0 THEN w ELSE 0.0 END), 9) AS x,
  sum(CASE side WHEN 1 THEN count ELSE 0 END) AS b, round(sum(CASE side WHEN 1 THEN w ELSE 0.0 END), 9) AS y
WITH collect({ones: ones, twos: twos, a: a, b: b, x: x, y: y}) AS items, sum(x) AS all_x, sum(y) AS all_y

UNWIND ['both', 'first', 'second'] AS side
CALL (items, all_x, all_y, side) {
  UNWIND items AS item
  WITH item WHERE CASE side WHEN 'first' THEN item.x > 0 WHEN 'second' THEN item.y > 0
    ELSE item.x > 0 AND item.y > 0 END
  WITH item, (item.ones[0].idf + item.twos[0].idf) / 2 AS idf,
    CASE WHEN all_x > 0 THEN item.x / all_x ELSE 0.0 END AS p,
    CASE WHEN all_y > 0 THEN item.y / all_y ELSE 0.0 END AS q
  WITH item, idf, p, q, CASE WHEN p < q THEN p ELSE q END AS least
  WITH item, p, q, least, round(CASE
    WHEN side = 'both' THEN idf * least ^ 2 / (p + q - least)
    WHEN side = 'first' AND p > q + 1e-12 OR side = 'second' AND q > p + 1e-12 THEN idf * (p - q) ^ 2 / (p + q)
  END, 12) AS score
  ORDER BY score DESC, item.ones[0].lemma, item.twos[0].lemma
  RETURN count(*) AS size, sum(least) AS overlap,
    collect(CASE side WHEN 'both' THEN p END) AS shares, collect(CASE side WHEN 'both' THEN q END) AS other_shares,
    collect(CASE WHEN score IS NOT NULL THEN item {.*, p: p, q: q, score: score} END)[..$top] AS best
}

// An edge's words are given in the order in which the side's own document writes them.
CALL (side, best) {
  UNWIND range(1, size(best)) AS rank
  WITH rank, best[rank - 1] AS item, CASE side WHEN 'second' THEN -1 ELSE 0 END AS own
  WITH rank, item, item.ones[own].node AS first, item.twos[own].node AS second
  OPTIONAL CALL (first, second) {
    WITH * WHERE first <> second
    CALL (first, second) { INCLUDE steps/word_order WITH first AS $first, second AS $second }
    RETURN reversed
  }
  WITH rank, item, CASE WHEN reversed THEN item.twos[0] ELSE item.ones[0] END AS one,
    CASE WHEN reversed THEN item.ones[0] ELSE item.twos[0] END AS two
  RETURN collect({
    rank: rank, lemma: one.lemma, other_lemma: two.lemma, word: one.text, other_word: two.text,
    count: item.a, other_count: item.b, share: item.p, other_share: item.q, score: item.score
  }) AS listed
}
// Each side's shares sum to 1, so the sum of max(p, q) is 2 less the overlap.
RETURN side, size, CASE side WHEN 'both' THEN round(overlap / (2.0 - overlap), 9) END AS jaccard,
  listed AS items, shares, other_shares
