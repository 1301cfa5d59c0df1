// Project the graphs of some documents into GDS, where they stay separate components.
// An edge's `value` is its strength w or, if $lengths, its length: 1/w, or its distance. Lengths
// are whole numbers of $unit, since GDS finds paths of equal length by exact comparison.
// :param {corpus: 'demo', documents: ['kettle.txt'], kinds: ['PROXIMITY'], weight: 'weight', projection: 'example', lengths: false, unit: 2329089562800}
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
MATCH (document)-[:HAS_WORD]->(word)
OPTIONAL CALL (word) {
  CALL (word) {
    WITH word WHERE 'PROXIMITY' IN $kinds MATCH (word)-[edge:PROXIMITY]->(other) RETURN edge, other
    UNION ALL
    WITH word WHERE 'DEPENDENCY' IN $kinds MATCH (word)-[edge:DEPENDENCY]->(other) RETURN edge, other
    UNION ALL
    WITH word WHERE 'CONSTITUENCY' IN $kinds MATCH (word)-[edge:CONSTITUENCY]->(other) RETURN edge, other
  }
  WITH other, CASE $weight WHEN 'none' THEN 1 WHEN 'distance' THEN min(edge.distance)
    ELSE sum(edge[$weight]) END AS w
  RETURN other, w
}
WITH word, other, CASE
  WHEN w IS NULL OR NOT $lengths THEN toFloat(coalesce(w, 0))
  WHEN $weight = 'distance' THEN toFloat(w * $unit)
  ELSE round(toFloat($unit) / w)
END AS value
WITH gds.graph.project($projection, word, other, {relationshipProperties: {value: value}},
  {undirectedRelationshipTypes: ['*'], readConcurrency: 1}) AS graph
RETURN graph.nodeCount AS words, graph.relationshipCount / 2 AS edges
