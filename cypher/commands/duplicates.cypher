// `duplicates`: the text of each of some documents, with a digest of that text as it was loaded.
// :param {corpus: 'demo', documents: ['kettle.txt']}
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
RETURN id AS document, document.gowdb_text AS digest, COLLECT {
  MATCH (document)-[:HAS_SENTENCE]->(sentence) RETURN sentence.text ORDER BY sentence.index
} AS sentences
