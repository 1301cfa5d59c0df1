// Every run of $length tokens in a sentence of $documents, with no punctuation in it. If $pos is not
// null, each token has one of those parts of speech. This is what occurrences.cypher finds for the
// pattern `* * *`, several times as fast.
// Gives: document, sentence, start, end.
// :param {corpus: 'demo', documents: ['kettle.txt'], length: 2, pos: null}
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})-[:HAS_SENTENCE]->(sentence)
CALL (sentence) {
  MATCH (sentence)-[:HAS_TOKEN]->(token)
  WITH properties(token) AS token
  WHERE CASE WHEN $pos IS NULL THEN token.pos <> 'PUNCT' ELSE token.pos IN $pos END
  WITH token.index AS index, token.start AS start, size(token.text) AS length ORDER BY index
  RETURN collect(index) AS indexes, collect(start) AS starts, collect(start + length) AS ends
}
UNWIND [i IN range(0, size(indexes) - $length) WHERE indexes[i + $length - 1] - indexes[i] < $length] AS i
RETURN document, sentence, starts[i] AS start, ends[i + $length - 1] AS end
