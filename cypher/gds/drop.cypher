// Free a projection.
// :param {projection: 'example'}
CALL gds.graph.drop($projection, false) YIELD graphName
RETURN graphName AS dropped
