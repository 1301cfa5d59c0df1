// Betweenness: the share of shortest paths that pass through a word, over (n - 1)(n - 2) / 2.
// Run gds/project first, with lengths. $property is 'value', or null for a projection with no edges.
// :param {projection: 'example', property: 'value', concurrency: 1}
CALL gds.betweenness.stream($projection, {
  relationshipWeightProperty: $property, concurrency: $concurrency, logProgress: false
}) YIELD nodeId, score
WITH gds.util.asNode(nodeId) AS term, score
MATCH (term)<-[:HAS_WORD]-(document)
WITH document, term, score, document.gowdb_words AS n
WITH document, term, score AS paths, n, CASE WHEN n > 2 THEN 2.0 / ((n - 1) * (n - 2)) ELSE 0.0 END AS scale
RETURN document, term, paths * scale AS score,
  [['shortest paths through it', paths, paths], ['words', n, scale]] AS parts
