// Leiden communities of the corpus graph. A higher $resolution gives more. Words are numbers here.
// Leiden repeats itself only with a seed, one thread, and the edges in the same order.
// :param {edges: [{source: 0, target: 1, weight: 0.5}, {source: 1, target: 2, weight: 0.25}], resolution: 1.0}
WITH 'gowdb-' + randomUUID() AS projection
UNWIND $edges AS edge
WITH gds.graph.project(projection, edge.source, edge.target, {relationshipProperties: {weight: edge.weight}},
  {undirectedRelationshipTypes: ['*'], readConcurrency: 1}) AS graph
CALL gds.leiden.stream(graph.graphName, {
  relationshipWeightProperty: 'weight', gamma: $resolution, randomSeed: 1, concurrency: 1,
  logProgress: false
}) YIELD nodeId, communityId
WITH graph.graphName AS projection, communityId, nodeId ORDER BY nodeId
WITH projection, communityId, collect(nodeId) AS words
WITH projection, collect(words) AS communities
CALL gds.graph.drop(projection) YIELD graphName
UNWIND communities AS words
RETURN words ORDER BY words[0]
