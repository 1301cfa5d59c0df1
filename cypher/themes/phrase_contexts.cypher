// The sentences around phrases, with what the graphs of $kinds need to pair their tokens.
// `token` has the indexes of the kept tokens, and `word` their words' numbers in $places, or -1.
// `arcs` are pairs of a token's index and its governor's.
// :param {corpus: 'demo', sentences: [{document: 'kettle.txt', indexes: [0, 1]}], kinds: ['DEPENDENCY'], places: {kettle: 0}}
UNWIND $sentences AS chosen
MATCH (:Document {gowdb_key: $corpus + '/' + chosen.document})-[:HAS_SENTENCE]->(sentence)
WITH chosen, sentence ORDER BY sentence.index
WITH chosen, collect(sentence) AS sentences
UNWIND [i IN chosen.indexes WHERE i < size(sentences)] AS index
WITH chosen.document AS document, index, sentences[index] AS sentence
CALL (sentence) {
  MATCH (sentence)-[:HAS_TOKEN]->(token)-[:FORM_OF]->(word)
  RETURN collect(token.index) AS token, collect(coalesce($places[word.lemma], -1)) AS word
}
RETURN document, index AS sentence, COUNT { (sentence)-[:HAS_TOKEN]->() } AS size, token, word,
  CASE WHEN 'DEPENDENCY' IN $kinds
    THEN [(sentence)-[:HAS_TOKEN]->(below)<-[:GOVERNS]-(above) | [below.index, above.index]] ELSE [] END AS arcs,
  CASE WHEN 'CONSTITUENCY' IN $kinds THEN coalesce(sentence.tree, '') ELSE '' END AS tree
