// Betweenness: the share of shortest paths that pass through a word, over (n - 1)(n - 2) / 2.
// :param {corpus: 'demo', documents: ['kettle.txt'], kinds: ['PROXIMITY'], weight: 'weight', concurrency: 1}
// An edge's length is 1 / w, or its distance.
// GDS finds paths of equal length by exact comparison, so lengths are made whole numbers of a unit
// that every number up to 30 divides.
WITH 'gowdb-' + randomUUID() AS projection, 2329089562800.0 AS unit
UNWIND $documents AS id
MATCH (:Document {gowdb_key: $corpus + '/' + id})-[:HAS_WORD]->(word)
OPTIONAL CALL (word) {
  MATCH (word)-[edge:$any($kinds)]->(other)
  RETURN other, CASE $weight WHEN 'none' THEN 1 WHEN 'distance' THEN min(edge.distance) ELSE sum(edge[$weight]) END AS w
}
WITH projection, unit, word, other,
  coalesce(CASE $weight WHEN 'distance' THEN w * unit ELSE round(unit / w) END, 0.0) AS length
WITH unit, gds.graph.project(projection, word, other, {relationshipProperties: {length: length}},
  {undirectedRelationshipTypes: ['*'], readConcurrency: 1}) AS graph
CALL gds.betweenness.stream(graph.graphName, {
  relationshipWeightProperty: CASE WHEN graph.relationshipCount > 0 THEN 'length' END,
  concurrency: $concurrency, logProgress: false
}) YIELD nodeId, score
WITH graph.graphName AS projection, collect({node: nodeId, paths: score}) AS results
CALL gds.graph.drop(projection) YIELD graphName
UNWIND results AS result
WITH gds.util.asNode(result.node) AS term, result.paths AS paths
MATCH (term)<-[:HAS_WORD]-(document)
WITH document, term, paths, document.gowdb_words AS n
WITH document, term, paths, n, CASE WHEN n > 2 THEN 2.0 / ((n - 1) * (n - 2)) ELSE 0.0 END AS scale
RETURN document, term, paths * scale AS score, [
  {name: 'shortest paths through it', value: paths, factor: paths},
  {name: 'words', value: n, factor: scale}
] AS factors
