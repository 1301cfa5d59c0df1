// Two graphs-of-words side by side, by their words or by their edges. A side is {document, kinds}.
// $aspect is 'words' (weighed by count), 'degrees' (words, by weighted degree) or 'edges' (by weight).
// p and q are an item's shares of the two sides' weight.
//   jaccard     = the sum of min(p, q) over the sum of max(p, q)
//   correlation = Spearman's, over the items that both sides have; tied items share a mean rank
// Each row lists the $top items of a side: 0 for both, scored by IDF x min(p, q)^2 / max(p, q);
// 1 for the first, by IDF x (p - q)^2 / (p + q) where p > q; 2 for the second, likewise.
// An edge's IDF is the mean of its words'. `size` counts the items that the side has, or both have.
// An item is [score, lemma, other lemma, word, other word, count, other count, p, q].
// :param {corpus: 'demo', sides: [{document: 'kettle.txt', kinds: ['PROXIMITY']}, {document: 'steam-iron.txt', kinds: ['PROXIMITY']}], aspect: 'edges', top: 10}
MATCH (corpus:Corpus {gowdb_key: $corpus})
CALL (corpus) {
  UNWIND [0, 1] AS side
  CALL (corpus, side) {
    MATCH (:Document {gowdb_key: $corpus + '/' + $sides[side].document})-[:HAS_WORD]->(word)
    MATCH (word)-[:INSTANCE_OF]->(lemma)
    WITH word, log((corpus.documents + 1.0) / COUNT { (lemma)<-[:INSTANCE_OF]-() }) AS idf
    ORDER BY word.index
    RETURN collect(word) AS nodes, collect([word.lemma, word.text, idf]) AS words
  }
  WITH side, $sides[side].kinds AS kinds, nodes, words
  UNWIND range(0, size(nodes) - 1) AS i
  WITH side, kinds, words, nodes[i] AS word, words[i] AS one
  CALL (word, kinds) {
    WITH word WHERE $aspect = 'words'
    RETURN word AS other, word.count AS count, word.count AS w
    UNION ALL
    WITH word WHERE $aspect = 'degrees'
    MATCH (word)-[edge:PROXIMITY|DEPENDENCY|CONSTITUENCY]-() WHERE type(edge) IN kinds
    WITH word, sum(edge.weight) AS w
    RETURN word AS other, word.count AS count, w
    UNION ALL
    WITH word WHERE $aspect = 'edges'
    MATCH (word)-[edge:PROXIMITY|DEPENDENCY|CONSTITUENCY]->(other) WHERE type(edge) IN kinds
    RETURN other, edge.count AS count, edge.weight AS w
  }
  WITH side, count, w, one, words[other.index] AS two
  WITH one[0] AS lemma, two[0] AS other_lemma, collect(one)[0] AS word, collect(two)[0] AS other,
    sum(count * (1 - side)) AS a, sum(count * side) AS b,
    round(sum(1.0 * w * (1 - side)), 9) AS x, round(sum(1.0 * w * side), 9) AS y
  WITH collect([x, y, a, b, word, other]) AS items, sum(x) AS xs, sum(y) AS ys
  UNWIND items AS item
  WITH item, item[4] AS word, item[5] AS other, (item[4][2] + item[5][2]) / 2 AS idf,
    CASE WHEN xs > 0 THEN item[0] / xs ELSE 0.0 END AS p,
    CASE WHEN ys > 0 THEN item[1] / ys ELSE 0.0 END AS q
  WITH item, word, other, idf, p, q, CASE WHEN p < q THEN p ELSE q END AS least,
    round(idf * (p - q) ^ 2 / (p + q), 12) AS stress
  RETURN CASE count(*) WHEN 0 THEN 0.0 ELSE round(sum(least) / sum(p + q - least), 9) END AS jaccard,
    [count(CASE WHEN least > 0 THEN 1 END), count(CASE WHEN p > 0 THEN 1 END),
     count(CASE WHEN q > 0 THEN 1 END)] AS sizes,
    collect([
      CASE WHEN least > 0 THEN round(idf * least ^ 2 / (p + q - least), 12) END,
      CASE WHEN p > q + 1e-12 THEN stress END, CASE WHEN q > p + 1e-12 THEN stress END,
      word[0], other[0], word[1], other[1], item[2], item[3], p, q
    ]) AS items
}
CALL (items) {
  UNWIND items AS item
  WITH item[-2] AS x, item[-1] AS y WHERE x > 0 AND y > 0
  WITH x, y ORDER BY x
  WITH collect([x, y]) AS pairs
  UNWIND range(0, size(pairs) - 1) AS i
  WITH pairs[i][0] AS x, avg(i) AS x_rank, collect(pairs[i][1]) AS ys
  UNWIND ys AS y
  WITH x_rank, y ORDER BY y
  WITH collect([x_rank, y]) AS pairs
  UNWIND range(0, size(pairs) - 1) AS i
  WITH pairs[i][1] AS y, avg(i) AS y_rank, collect(pairs[i][0]) AS x_ranks
  UNWIND x_ranks AS x_rank
  WITH avg(x_rank * y_rank) - avg(x_rank) * avg(y_rank) AS covariance,
    stDevP(x_rank) * stDevP(y_rank) AS spread
  RETURN CASE WHEN spread > 1e-9 THEN round(covariance / spread, 9) END AS correlation
}
UNWIND [0, 1, 2] AS side
// LIMIT would charge each row that it keeps with the memory of every list in scope.
CALL (items, side) {
  UNWIND items AS item
  WITH item[side] AS score WHERE score IS NOT NULL
  WITH DISTINCT score ORDER BY score DESC
  WITH last(collect(score)[..$top]) AS lowest
  UNWIND [item IN items WHERE item[side] >= lowest] AS item
  WITH item ORDER BY item[side] DESC, item[3], item[4]
  RETURN collect([item[side]] + item[3..])[..$top] AS best
}
RETURN side, sizes[side] AS size, jaccard, correlation, best AS items
