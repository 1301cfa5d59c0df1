// The GDS projections that gowdb's statements have made and not yet dropped.
CALL gds.graph.list() YIELD graphName WHERE graphName STARTS WITH 'gowdb-'
RETURN graphName AS projection
