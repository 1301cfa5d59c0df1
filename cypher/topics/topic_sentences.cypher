// For each of $topics, in order, the sentence of its `sources` that is richest in its `words`,
// which map lemmas to weights. score = the sum of their roots / sqrt(its characters + 150). If no
// sentence has any, it is the first of the first document.
// :param {corpus: 'demo', topics: [{sources: ['kettle.txt'], words: {kettle: 1.0, water: 0.5}}]}
UNWIND range(0, size($topics) - 1) AS place
CALL (place) {
  WITH $topics[place].sources AS ids, $topics[place].words AS weights
  UNWIND range(0, size(ids) - 1) AS rank
  MATCH (document:Document {gowdb_key: $corpus + '/' + ids[rank]})-[:HAS_SENTENCE]->(sentence)
  CALL (sentence, weights) {
    MATCH (sentence)-[:HAS_TOKEN]->()-[:FORM_OF]->(word)
    WITH DISTINCT word
    RETURN sum(sqrt(weights[word.lemma])) AS weight
  }
  RETURN document, sentence
  ORDER BY round(weight / sqrt(size(sentence.text) + 150), 9) DESC, rank, sentence.index LIMIT 1
}
RETURN document.id AS document, sentence.index AS sentence, sentence.text AS text ORDER BY place
