// TW-IDF: tw x IDF / (1 - b + bL), with b = 0.75. tw is the sum of $weight over the word's edges;
// for the proximity graph by weight, that sum is stored as Word.strength.
// IDF = ln((N + 1) / df), and L is the document's length over the mean; both are of the whole corpus.
// :param {corpus: 'demo', documents: ['kettle.txt'], kinds: ['PROXIMITY'], weight: 'weight'}
MATCH (corpus:Corpus {gowdb_key: $corpus})
WITH corpus.documents AS n, toFloat(corpus.tokens) / corpus.documents AS mean_length
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
WITH n, document, 1 - 0.75 + 0.75 * document.tokens / mean_length AS norm
MATCH (document)-[:HAS_WORD]->(word)-[:INSTANCE_OF]->(lemma)
WITH document, word, norm, log((n + 1.0) / COUNT { (lemma)<-[:INSTANCE_OF]-() }) AS idf
WITH document, word, norm, idf, $kinds = ['PROXIMITY'] AND $weight = 'weight' AS stored
CALL (word, stored) {
  WITH word WHERE NOT stored
  CALL (word) {
    WITH word WHERE 'PROXIMITY' IN $kinds MATCH (word)-[edge:PROXIMITY]-(other) RETURN edge, other
    UNION ALL
    WITH word WHERE 'DEPENDENCY' IN $kinds MATCH (word)-[edge:DEPENDENCY]-(other) RETURN edge, other
    UNION ALL
    WITH word WHERE 'CONSTITUENCY' IN $kinds MATCH (word)-[edge:CONSTITUENCY]-(other) RETURN edge, other
  }
  WITH other, CASE $weight WHEN 'none' THEN 1 WHEN 'distance' THEN min(edge.distance)
    ELSE sum(edge[$weight]) END AS w
  RETURN sum(w) AS tw
}
RETURN document, word AS term, CASE WHEN stored THEN word.strength ELSE tw END * idf / norm AS score
