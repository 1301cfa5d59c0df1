// BM25: (k1 + 1) tf x IDF / (k1 (1 - b + bL) + tf), with k1 = 1.2 and b = 0.5.
// IDF = ln((N + 1) / df), and L is the document's length over the mean; both are of the whole corpus.
// :param {corpus: 'demo', documents: ['kettle.txt']}
MATCH (corpus:Corpus {gowdb_key: $corpus})
WITH corpus.documents AS n, toFloat(corpus.tokens) / corpus.documents AS mean_length
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
WITH n, document, document.tokens / mean_length AS length
WITH n, document, length, 1 - 0.5 + 0.5 * length AS norm
MATCH (document)-[:HAS_WORD]->(word)-[:INSTANCE_OF]->(lemma)
WITH n, document, word, length, norm, COUNT { (lemma)<-[:INSTANCE_OF]-() } AS df
WITH document, word, length, norm, df, log((n + 1.0) / df) AS idf
WITH document, word, length, norm, df, idf, word.count AS tf
WITH document, word, length, df, idf, tf, 2.2 * tf / (1.2 * norm + tf) AS damped
RETURN document, word AS term, damped * idf AS score,
  [['count', tf, damped], ['documents', df, idf], ['relative length', length, null]] AS parts
