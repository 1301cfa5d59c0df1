// TF-IDF: (1 + ln(1 + ln tf)) x IDF / (1 - b + bL), with b = 0.5.
// IDF = ln((N + 1) / df), and L is the document's length over the mean; both are of the whole corpus.
// :param {corpus: 'demo', documents: ['kettle.txt']}
MATCH (corpus:Corpus {gowdb_key: $corpus})
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
WITH corpus, document, document.tokens / (toFloat(corpus.tokens) / corpus.documents) AS length
MATCH (document)-[:HAS_WORD]->(word)-[:INSTANCE_OF]->(lemma)
WITH corpus, document, word, length, COUNT { (lemma)<-[:INSTANCE_OF]-() } AS df
WITH document, word, length, df, log((corpus.documents + 1.0) / df) AS idf, word.count AS tf
WITH document, word, length, df, idf, tf, 1 + log(1 + log(tf)) AS damped, 1 - 0.5 + 0.5 * length AS norm
RETURN document, word AS term, damped * idf / norm AS score, [
  {name: 'count', value: tf, factor: damped},
  {name: 'documents', value: df, factor: idf},
  {name: 'relative length', value: length, factor: 1 / norm}
] AS factors
