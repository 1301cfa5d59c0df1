// `show`: the sentences of a document, in order.
// :param {corpus: 'demo', documents: ['kettle.txt']}
MATCH (document:Document {gowdb_key: $corpus + '/' + $documents[0]})-[:HAS_SENTENCE]->(sentence)
RETURN document.id AS document, sentence.index AS sentence, sentence.text AS text ORDER BY sentence
