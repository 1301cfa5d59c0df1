// A phrase's score as a subject of a group of documents: its occurrences as a whole phrase x IDF, and
// 0.3 of that for a lone word. IDF = ln((N + 1) / df). The score of a single document's keyphrases
// favours its opening, and summed over a group that would put greetings on top.
// :param {corpus: 'demo', documents: ['kettle.txt']}
MATCH (corpus:Corpus {gowdb_key: $corpus})
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
MATCH (document)-[:HAS_PHRASE]->(phrase)-[:INSTANCE_OF]->(term)
WITH corpus, document, phrase, COUNT { (term)<-[:INSTANCE_OF]-() } AS df
WITH document, phrase, log((corpus.documents + 1.0) / df) AS idf
// A phrase of the thesaurus, which has `length`, is no lone word whatever its lemma.
RETURN document, phrase AS term,
  phrase.whole * idf
    * CASE WHEN phrase.lemma CONTAINS ' ' OR phrase.length IS NOT NULL THEN 1.0 ELSE 0.3 END AS score, [] AS factors
