// Degree: the sum of $weight over a word's edges, over n - 1 for a document of n words.
// :param {corpus: 'demo', documents: ['kettle.txt'], kinds: ['PROXIMITY'], weight: 'weight'}
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
MATCH (document)-[:HAS_WORD]->(word)
CALL (word) {
  MATCH (word)-[edge:$any($kinds)]-(other)
  WITH other, CASE $weight WHEN 'none' THEN 1 WHEN 'distance' THEN min(edge.distance) ELSE sum(edge[$weight]) END AS w
  RETURN toFloat(sum(w)) AS degree
}
WITH document, word, degree, document.gowdb_words AS n
WITH document, word, degree, n, CASE n WHEN 1 THEN 0.0 ELSE 1.0 / (n - 1) END AS scale
RETURN document, word AS term, degree * scale AS score, [
  {name: 'weighted degree', value: degree, factor: degree},
  {name: 'words', value: n, factor: scale}
] AS factors
