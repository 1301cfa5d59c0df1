// Project the corpus graph into GDS. An edge is [word, word, weight], words being numbers.
// Leiden repeats itself only if the edges come in the same order.
// :param {projection: 'example', edges: [[0, 1, 0.5], [1, 2, 0.25]]}
UNWIND $edges AS edge
WITH gds.graph.project($projection, edge[0], edge[1], {relationshipProperties: {value: edge[2]}},
  {undirectedRelationshipTypes: ['*'], readConcurrency: 1}) AS graph
RETURN graph.nodeCount AS words, graph.relationshipCount / 2 AS edges
