// TW-IDF: tw x IDF / (1 - b + bL), with b = 0.75. tw is the sum of $weight over the word's edges;
// for the proximity graph by weight, that sum is stored as Word.strength.
// IDF = ln((N + 1) / df), and L is the document's length over the mean; both are of the whole corpus.
// :param {corpus: 'demo', documents: ['kettle.txt'], kinds: ['PROXIMITY'], weight: 'weight'}
MATCH (corpus:Corpus {gowdb_key: $corpus})
WITH corpus.documents AS n, toFloat(corpus.tokens) / corpus.documents AS mean_length
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
WITH n, document, document.tokens / mean_length AS length
WITH n, document, length, 1 - 0.75 + 0.75 * length AS norm
MATCH (document)-[:HAS_WORD]->(word)-[:INSTANCE_OF]->(lemma)
WITH n, document, word, length, norm, COUNT { (lemma)<-[:INSTANCE_OF]-() } AS df
WITH document, word, length, norm, df, log((n + 1.0) / df) AS idf
WITH document, word, length, norm, df, idf, $kinds = ['PROXIMITY'] AND $weight = 'weight' AS stored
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
WITH document, word, length, norm, df, idf, CASE WHEN stored THEN word.strength ELSE tw END AS tw
RETURN document, word AS term, tw * idf / norm AS score,
  [['weighted degree', tw, tw], ['documents', df, idf], ['relative length', length, 1 / norm]] AS parts
