// A phrase's score as a subject of a group of documents: its uses as a whole phrase x IDF, and 0.3
// of that for a lone word. IDF = ln((N + 1) / df). The score of a single document's keyphrases
// favours its opening, and summed over a group that would put greetings on top.
// :param {corpus: 'demo', documents: ['kettle.txt']}
MATCH (corpus:Corpus {gowdb_key: $corpus})
WITH corpus.documents AS n
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
MATCH (document)-[:HAS_PHRASE]->(phrase)-[:INSTANCE_OF]->(term)
RETURN document, phrase AS term,
  phrase.whole * log((n + 1.0) / COUNT { (term)<-[:INSTANCE_OF]-() })
    * CASE WHEN phrase.lemma CONTAINS ' ' THEN 1.0 ELSE 0.3 END AS score
