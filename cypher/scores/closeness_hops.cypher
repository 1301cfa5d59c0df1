// Closeness where every edge is one step long, which GDS finds much faster.
// Its Wasserman-Faust factor counts the words of the whole projection, so that is put right here.
// :param {corpus: 'demo', documents: ['kettle.txt'], kinds: ['PROXIMITY'], concurrency: 1, wasserman_faust: true}
WITH 'gowdb-' + randomUUID() AS projection
UNWIND $documents AS id
MATCH (:Document {gowdb_key: $corpus + '/' + id})-[:HAS_WORD]->(word)
OPTIONAL CALL (word) {
  MATCH (word)-[:$any($kinds)]->(other)
  RETURN DISTINCT other
}
WITH gds.graph.project(projection, word, other, {},
  {undirectedRelationshipTypes: ['*'], readConcurrency: 1}) AS graph
WHERE graph IS NOT NULL
CALL gds.closeness.stream(graph.graphName, {
  useWassermanFaust: $wasserman_faust, concurrency: $concurrency, logProgress: false
}) YIELD nodeId, score
WITH graph.graphName AS projection, collect({node: nodeId, score: score}) AS results
CALL gds.graph.drop(projection) YIELD nodeCount
UNWIND results AS result
WITH gds.util.asNode(result.node) AS term, result.score AS score, nodeCount
MATCH (term)<-[:HAS_WORD]-(document)
RETURN document, term, CASE
  WHEN $wasserman_faust AND score > 0 THEN score * (nodeCount - 1) / (document.gowdb_words - 1)
  ELSE score
END AS score, [] AS factors
