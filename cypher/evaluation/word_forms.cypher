// The inflections in which each document uses each of its words, in lower case.
// A phrase of the thesaurus is given whole.
// :param {corpus: 'demo', documents: ['kettle.txt']}
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})-[:HAS_WORD]->(word)
RETURN id AS document, word.lemma AS lemma, COLLECT {
  MATCH (token)-[form:FORM_OF]->(word)
  RETURN DISTINCT toLower(CASE WHEN form.before IS NULL THEN token.text ELSE head(COLLECT {
    MATCH (token)<-[:HAS_TOKEN]-(sentence)
    MATCH (sentence)-[:HAS_TOKEN]->(first {index: token.index - form.before})
    MATCH (sentence)-[:HAS_TOKEN]->(last {index: token.index + form.after})
    RETURN substring(sentence.text, first.start, last.start - first.start) + last.text
  }) END)
} AS forms
