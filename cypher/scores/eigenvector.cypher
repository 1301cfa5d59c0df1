// Eigenvector centrality: the limit of A + I applied to all ones, at unit length, where A holds
// the $weight of each edge. The score is null if 50,000 steps do not reach it.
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
    // A cell is [column, value]: lists are read twice as fast as maps.
    RETURN collect([other.index, toFloat(w)]) AS row
  }
  WITH word, row ORDER BY word.index
  RETURN collect(word) AS words, collect(row) AS matrix, collect(word.index) AS indexes
}
// Power iteration with momentum: x' = (A + I) x - momentum * (the x before).
// The limit is the same, in half the steps, while sqrt(momentum) is under half the eigenvalue.
// Each round takes 10 steps, scales the vector, and measures how far it moved and how fast it grew.
WITH document, words, indexes, reduce(
  state = {x: [i IN indexes | 1 / sqrt(size(words))], moved: 1.0, momentum: 0.0}, round IN range(1, 5000) |
  CASE WHEN state.moved < 1e-11 THEN state ELSE head(COLLECT {
    WITH reduce(last_two = [state.x, [i IN indexes | 0.0]], step IN range(1, 10) | [
      [i IN indexes | reduce(sum = last_two[0][i] - state.momentum * last_two[1][i],
        cell IN matrix[i] | sum + cell[1] * last_two[0][cell[0]])],
      last_two[0]
    ])[0] AS y
    WITH y, sqrt(reduce(sum = 0.0, value IN y | sum + value * value)) AS length
    WITH [value IN y | value / length] AS x, length ^ (1.0 / 10) AS growth
    RETURN {x: x, momentum: (0.4 * growth) ^ 2,
      moved: sqrt(reduce(sum = 0.0, i IN indexes | sum + (x[i] - state.x[i]) ^ 2))}
  }) END) AS state
UNWIND indexes AS i
RETURN document, words[i] AS term, CASE WHEN state.moved < 1e-11 THEN abs(state.x[i]) END AS score,
  [] AS factors
