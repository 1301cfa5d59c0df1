// Leiden communities of a projection, the same on every run. A higher $resolution gives more.
// Run themes/project_themes first.
// :param {projection: 'example', resolution: 1.0}
CALL gds.leiden.stream($projection, {
  relationshipWeightProperty: 'value', gamma: $resolution, randomSeed: 1, concurrency: 1,
  logProgress: false
}) YIELD nodeId, communityId
WITH communityId, nodeId ORDER BY nodeId
WITH communityId, collect(nodeId) AS words
RETURN words ORDER BY words[0]
