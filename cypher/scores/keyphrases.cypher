// The default keyphrase score: count x ln(1 + N / df).
// :param {corpus: 'demo', documents: ['kettle.txt']}
MATCH (corpus:Corpus {gowdb_key: $corpus})
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})-[:HAS_PHRASE]->(phrase)-[:INSTANCE_OF]->(term)
RETURN document, phrase AS term,
  phrase.count * log(1 + toFloat(corpus.documents) / COUNT { (term)<-[:INSTANCE_OF]-() }) AS score
