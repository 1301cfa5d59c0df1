// Eigenvector centrality: the limit of A + I applied to all ones, at unit length, where A holds
// the $weight of each edge. The score is null if 100,000 steps do not reach it.
// :param {corpus: 'demo', documents: ['kettle.txt'], kinds: ['PROXIMITY'], weight: 'weight'}
// gds.eigenvector cannot give this. With weights it tends to the weighted degree; without, its
// values overflow after about 150 steps, and it returns zeros as if it had converged.
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
CALL (document) {
  MATCH (document)-[:HAS_WORD]->(word)
  CALL (word) {
    MATCH (word)-[edge:$any($kinds)]-(other)
    WITH other, CASE $weight WHEN 'none' THEN 1 WHEN 'distance' THEN min(edge.distance) ELSE sum(edge[$weight]) END AS w
    RETURN collect({column: other.index, w: toFloat(w)}) AS row
  }
  WITH word, row ORDER BY word.index
  RETURN collect(word) AS words, collect(row) AS matrix, collect(word.index) AS indexes
}
// Power iteration. Each round takes 20 steps, scales the vector, and measures how far it moved.
WITH document, words, indexes, reduce(state = {x: [i IN indexes | 1.0], moved: 1.0}, round IN range(1, 5000) |
  CASE WHEN state.moved < 1e-11 THEN state ELSE head(COLLECT {
    WITH reduce(x = state.x, step IN range(1, 20) |
      [i IN indexes | reduce(sum = x[i], cell IN matrix[i] | sum + cell.w * x[cell.column])]) AS y
    WITH y, sqrt(reduce(sum = 0.0, value IN y | sum + value * value)) AS length
    WITH [value IN y | value / length] AS x
    RETURN {x: x, moved: sqrt(reduce(sum = 0.0, i IN indexes | sum + (x[i] - state.x[i]) ^ 2))}
  }) END) AS state
UNWIND indexes AS i
RETURN document, words[i] AS term, CASE WHEN state.moved < 1e-11 THEN state.x[i] END AS score,
  [] AS factors
