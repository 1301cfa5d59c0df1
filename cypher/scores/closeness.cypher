// Closeness: r / the sum of the distances to the r words in reach. If $wasserman_faust, it is
// scaled by r / (n - 1), so that an island of two words does not win.
// :param {corpus: 'demo', documents: ['kettle.txt'], kinds: ['PROXIMITY'], weight: 'weight', concurrency: 1, wasserman_faust: true}
// An edge's length is 1 / w, or its distance. gds.closeness takes no lengths, hence all paths.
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
  {undirectedRelationshipTypes: ['*'], readConcurrency: 1}) AS graph,
  collect(DISTINCT word) AS words
CALL (graph, unit, words) {
  WITH * WHERE graph.relationshipCount > 0
  CALL gds.allShortestPaths.stream(graph.graphName, {
    relationshipWeightProperty: 'length', concurrency: $concurrency, logProgress: false
  }) YIELD sourceNodeId, distance
  WITH sourceNodeId, count(*) - 1 AS r, sum(distance) AS total
  RETURN {term: gds.util.asNode(sourceNodeId), r: r, total: total / unit} AS result
  UNION ALL
  // A projection with no edges has no lengths, and GDS then gives no row for a word.
  WITH * WHERE graph.relationshipCount = 0
  UNWIND words AS word
  RETURN {term: word, r: 0, total: 0.0} AS result
}
WITH graph.graphName AS projection, collect(result) AS results
CALL gds.graph.drop(projection) YIELD graphName
UNWIND results AS result
WITH result.term AS term, result.r AS r, result.total AS total
MATCH (term)<-[:HAS_WORD]-(document)
WITH document, term, r, total, CASE WHEN r > 0 THEN r / total ELSE 0.0 END AS nearness,
  CASE WHEN r > 0 AND $wasserman_faust THEN r / (document.gowdb_words - 1.0) ELSE 1.0 END AS reach
RETURN document, term, nearness * reach AS score, [
  {name: 'sum of distances', value: total, factor: nearness},
  {name: 'words in reach', value: r, factor: reach}
] AS factors
