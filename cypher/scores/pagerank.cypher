// PageRank as in TextRank: S(i) = 0.15 + 0.85 x the sum over neighbours j of w(j,i) S(j) / w(j,*).
// Run gds/project first. $property is 'value', or null for a projection with no edges.
// :param {projection: 'example', property: 'value', concurrency: 1}
CALL gds.pageRank.stream($projection, {
  relationshipWeightProperty: $property, dampingFactor: 0.85, tolerance: 1e-7, maxIterations: 300,
  concurrency: $concurrency, logProgress: false
}) YIELD nodeId, score
WITH gds.util.asNode(nodeId) AS term, score
MATCH (term)<-[:HAS_WORD]-(document)
RETURN document, term, score, [] AS parts
