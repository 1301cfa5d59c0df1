// Closeness: r / the sum of the distances to the r words in reach. If $wasserman_faust, it is
// scaled by r / (n - 1), so that an island of two words does not win.
// Run gds/project first, with lengths.
// :param {projection: 'example', concurrency: 1, unit: 2329089562800, wasserman_faust: true}
CALL gds.allShortestPaths.stream($projection, {
  relationshipWeightProperty: 'value', concurrency: $concurrency, logProgress: false
}) YIELD sourceNodeId, distance
WITH sourceNodeId, count(*) - 1 AS r, sum(distance) / $unit AS total
WITH gds.util.asNode(sourceNodeId) AS term, r, total
MATCH (term)<-[:HAS_WORD]-(document)
WITH document, term, r, total, CASE WHEN r > 0 THEN r / total ELSE 0.0 END AS nearness,
  CASE WHEN r > 0 AND $wasserman_faust THEN r / (document.gowdb_words - 1.0) ELSE 1.0 END AS reach
RETURN document, term, nearness * reach AS score,
  [['sum of distances', total, nearness], ['words in reach', r, reach]] AS parts
