// PageRank as in TextRank: S(i) = 0.15 + 0.85 x the sum over neighbours j of w(j,i) S(j) / w(j,*).
// :param {corpus: 'demo', documents: ['kettle.txt'], kinds: ['PROXIMITY'], weight: 'weight', concurrency: 1}
// Each document is a component of one projection, in which a word without edges has a null target.
// GDS keeps parallel edges, so the kinds are summed first. Its default of 20 iterations is 4% off.
WITH 'gowdb-' + randomUUID() AS projection
UNWIND $documents AS id
MATCH (:Document {gowdb_key: $corpus + '/' + id})-[:HAS_WORD]->(word)
OPTIONAL CALL (word) {
  MATCH (word)-[edge:$any($kinds)]->(other)
  RETURN other, CASE $weight WHEN 'none' THEN 1 WHEN 'distance' THEN min(edge.distance) ELSE sum(edge[$weight]) END AS w
}
WITH gds.graph.project(projection, word, other, {relationshipProperties: {w: toFloat(coalesce(w, 0))}},
  {undirectedRelationshipTypes: ['*'], readConcurrency: 1}) AS graph
WHERE graph IS NOT NULL
CALL gds.pageRank.stream(graph.graphName, {
  relationshipWeightProperty: CASE WHEN graph.relationshipCount > 0 THEN 'w' END,
  dampingFactor: 0.85, tolerance: 1e-7, maxIterations: 300, concurrency: $concurrency, logProgress: false
}) YIELD nodeId, score
WITH graph.graphName AS projection, collect({node: nodeId, score: score}) AS results
CALL gds.graph.drop(projection) YIELD graphName
UNWIND results AS result
WITH gds.util.asNode(result.node) AS term, result.score AS score
MATCH (term)<-[:HAS_WORD]-(document)
RETURN document, term, score, [] AS factors
