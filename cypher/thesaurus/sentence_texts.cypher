// The text of each sentence of some documents.
// :param {corpus: 'demo', documents: ['kettle.txt']}
UNWIND $documents AS id
MATCH (:Document {gowdb_key: $corpus + '/' + id})-[:HAS_SENTENCE]->(sentence)
RETURN id AS document, sentence.index AS index, sentence.text AS text
