// The Leiden communities of a graph at each of $resolutions; a higher one gives more. Nodes are
// numbers, and the edges are three columns.
// Leiden repeats itself only with a seed, one thread, and the edges in the same order.
// :param {sources: [0, 1], targets: [1, 2], weights: [0.5, 0.25], resolutions: [1.0]}
WITH 'gowdb-' + randomUUID() AS projection
UNWIND range(0, size($sources) - 1) AS i
WITH gds.graph.project(projection, $sources[i], $targets[i], {relationshipProperties: {weight: $weights[i]}},
  {undirectedRelationshipTypes: ['*'], readConcurrency: 1}) AS graph
WITH graph.graphName AS projection
UNWIND $resolutions AS resolution
CALL (projection, resolution) {
  CALL gds.leiden.stream(projection, {
    relationshipWeightProperty: 'weight', gamma: resolution, randomSeed: 1, concurrency: 1,
    logProgress: false
  }) YIELD nodeId, communityId
  WITH communityId, nodeId ORDER BY nodeId
  WITH communityId, collect(nodeId) AS nodes
  WITH nodes ORDER BY nodes[0]
  RETURN collect(nodes) AS communities
}
WITH projection, collect({resolution: resolution, communities: communities}) AS results
CALL gds.graph.drop(projection) YIELD graphName
UNWIND results AS result
RETURN result.resolution AS resolution, result.communities AS communities ORDER BY resolution
