// Documents with their length and metadata.
// :param {corpus: 'demo', documents: ['kettle.txt']}
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
RETURN id AS document, document.tokens AS tokens, properties(document) AS properties
