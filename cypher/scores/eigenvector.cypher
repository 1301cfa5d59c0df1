// Eigenvector centrality: the limit of A + I applied to all ones, at unit length, where A holds
// the $weight of each edge. gds.eigenvector cannot give it: with weights it tends to the degree.
//
// Conjugate gradients reach that limit in far fewer steps than repeated multiplication. Each step
// turns x towards a direction p, by the angle that makes x.Ax greatest. The score is null if the
// residual r = Ax - (x.Ax) x has not vanished. `[name IN [value] | ...][0]` names a value.
// :param {corpus: 'demo', documents: ['kettle.txt'], kinds: ['PROXIMITY'], weight: 'weight'}
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
CALL (document) {
  MATCH (document)-[:HAS_WORD]->(word)
  CALL (word) {
    CALL (word) {
      WITH word WHERE 'PROXIMITY' IN $kinds MATCH (word)-[edge:PROXIMITY]-(other) RETURN edge, other
      UNION ALL
      WITH word WHERE 'DEPENDENCY' IN $kinds MATCH (word)-[edge:DEPENDENCY]-(other) RETURN edge, other
      UNION ALL
      WITH word WHERE 'CONSTITUENCY' IN $kinds MATCH (word)-[edge:CONSTITUENCY]-(other) RETURN edge, other
    }
    WITH other, CASE $weight WHEN 'none' THEN 1 WHEN 'distance' THEN min(edge.distance)
      ELSE sum(edge[$weight]) END AS w
    RETURN collect([other.index, toFloat(w)]) AS row
  }
  WITH word, row ORDER BY word.index
  RETURN collect(word) AS words, collect(row) AS rows
}
WITH document, words, rows, range(0, size(words) - 1) AS places, 1 / sqrt(size(words)) AS even
WITH document, words, places, reduce(
  s = {x: [i IN places | even], p: [i IN places | 0.0], r: [i IN places | 0.0], rr: 1.0, done: false,
       ax: [row IN rows | reduce(sum = 0.0, cell IN row | sum + even * cell[1])]},
  round IN range(1, 60) | CASE WHEN s.done THEN s ELSE reduce(
  s = s, step IN range(1, 50) | CASE WHEN s.done THEN s ELSE
    [x IN [s.x] | [ax IN [s.ax] |
    [xax IN [reduce(sum = 0.0, i IN places | sum + x[i] * ax[i]) /
             reduce(sum = 0.0, value IN x | sum + value * value)] |
    [r IN [[i IN places | ax[i] - xax * x[i]]] |
    [rr IN [reduce(sum = 0.0, value IN r | sum + value * value)] |
    CASE WHEN sqrt(rr) <= 1e-11 * xax THEN {x: x, done: true} ELSE
      [beta IN [(rr - reduce(sum = 0.0, i IN places | sum + r[i] * s.r[i])) / s.rr] |
      [p IN [CASE WHEN beta > 0 THEN [i IN places | r[i] + beta * s.p[i]] ELSE r END] |
      [length IN [sqrt(reduce(sum = 0.0, value IN p | sum + value * value))] |
      [ap IN [[row IN rows | reduce(sum = 0.0, cell IN row | sum + p[cell[0]] * cell[1])]] |
      [pap IN [reduce(sum = 0.0, i IN places | sum + p[i] * ap[i]) / length ^ 2] |
      [angle IN [atan2(2 * rr / length, xax - pap) / 2] |
      [keep IN [cos(angle)] | [add IN [sin(angle) / length] | {
        x: [i IN places | keep * x[i] + add * p[i]], ax: [i IN places | keep * ax[i] + add * ap[i]],
        p: [i IN places | keep * p[i] - add * length * length * x[i]], r: r, rr: rr, done: false
      }][0]][0]][0]][0]][0]][0]][0]][0]
    END][0]][0]][0]][0]][0]
  END) END) AS s
UNWIND places AS i
RETURN document, words[i] AS term, CASE WHEN s.done THEN abs(s.x[i]) END AS score, [] AS parts
