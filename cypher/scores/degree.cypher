// Degree: the sum of $weight over a word's edges, over n - 1 for a document of n words.
// :param {corpus: 'demo', documents: ['kettle.txt'], kinds: ['PROXIMITY'], weight: 'weight'}
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
MATCH (document)-[:HAS_WORD]->(word)
CALL (word) {
  CALL (word) {
    WITH word WHERE 'PROXIMITY' IN $kinds MATCH (word)-[edge:PROXIMITY]-(other) RETURN edge, other
    UNION ALL
    WITH word WHERE 'DEPENDENCY' IN $kinds MATCH (word)-[edge:DEPENDENCY]-(other) RETURN edge, other
    UNION ALL
    WITH word WHERE 'CONSTITUENCY' IN $kinds MATCH (word)-[edge:CONSTITUENCY]-(other) RETURN edge, other
  }
  WITH other, CASE $weight WHEN 'none' THEN 1 WHEN 'distance' THEN min(edge.distance)
    ELSE sum(edge[$weight]) END AS w
  RETURN toFloat(sum(w)) AS degree
}
RETURN document, word AS term,
  CASE degree WHEN 0 THEN 0.0 ELSE degree / (document.gowdb_words - 1) END AS score
