// TW-IDF: tw x IDF / (1 - b + bL), with b = 0.75. tw is the sum of $weight over the word's edges;
// for the proximity graph by weight, that sum is stored as Word.strength.
// IDF = ln((N + 1) / df), and L is the document's length over the mean; both are of the whole corpus.
// :param {corpus: 'demo', documents: ['kettle.txt'], kinds: ['PROXIMITY'], weight: 'weight'}
MATCH (corpus:Corpus {gowdb_key: $corpus})
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
WITH corpus, document, document.tokens / (toFloat(corpus.tokens) / corpus.documents) AS length
MATCH (document)-[:HAS_WORD]->(word)-[:INSTANCE_OF]->(lemma)
WITH corpus, document, word, length, COUNT { (lemma)<-[:INSTANCE_OF]-() } AS df
WITH document, word, length, df, log((corpus.documents + 1.0) / df) AS idf,
  $kinds = ['PROXIMITY'] AND $weight = 'weight' AS is_stored
CALL (word, is_stored) {
  WITH word WHERE NOT is_stored
  MATCH (word)-[edge:$any($kinds)]-(other)
  WITH other, CASE $weight WHEN 'none' THEN 1 WHEN 'distance' THEN min(edge.distance) ELSE sum(edge[$weight]) END AS w
  RETURN sum(w) AS summed
}
WITH document, word, length, df, idf, CASE WHEN is_stored THEN word.strength ELSE summed END AS tw,
  1 - 0.75 + 0.75 * length AS norm
RETURN document, word AS term, tw * idf / norm AS score, [
  {name: 'weighted degree', value: tw, factor: tw},
  {name: 'documents', value: df, factor: idf},
  {name: 'relative length', value: length, factor: 1 / norm}
] AS factors
