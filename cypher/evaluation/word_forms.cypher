// The inflections in which each document uses each of its words, in lower case.
// :param {corpus: 'demo', documents: ['kettle.txt']}
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})-[:HAS_WORD]->(word)
RETURN id AS document, word.lemma AS lemma,
  COLLECT { MATCH (token)-[:FORM_OF]->(word) RETURN DISTINCT toLower(token.text) } AS forms
