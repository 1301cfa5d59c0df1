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
WITH document, word, degree, document.gowdb_words AS n
WITH document, word, degree, n, CASE n WHEN 1 THEN 0.0 ELSE 1.0 / (n - 1) END AS scale
RETURN document, word AS term, degree * scale AS score,
  [['weighted degree', degree, degree], ['words', n, scale]] AS parts
