// TF-IDF: (1 + ln(1 + ln tf)) x IDF / (1 - b + bL), with b = 0.5.
// IDF = ln((N + 1) / df), and L is the document's length over the mean; both are of the whole corpus.
// :param {corpus: 'demo', documents: ['kettle.txt']}
MATCH (corpus:Corpus {gowdb_key: $corpus})
WITH corpus.documents AS n, toFloat(corpus.tokens) / corpus.documents AS mean_length
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
WITH n, document, 1 - 0.5 + 0.5 * document.tokens / mean_length AS norm
MATCH (document)-[:HAS_WORD]->(word)-[:INSTANCE_OF]->(lemma)
WITH document, word, norm, log((n + 1.0) / COUNT { (lemma)<-[:INSTANCE_OF]-() }) AS idf
RETURN document, word AS term, (1 + log(1 + log(word.count))) * idf / norm AS score
