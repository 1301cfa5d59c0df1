// Where the phrases chosen for each document stand: sentence, first token and number of tokens.
// :param {corpus: 'demo', phrases: [{id: 'kettle.txt', lemmas: ['kettle', 'citric acid']}]}
UNWIND $phrases AS chosen
MATCH (:Document {gowdb_key: $corpus + '/' + chosen.id})-[:HAS_PHRASE]->(phrase)
WHERE phrase.lemma IN chosen.lemmas
RETURN chosen.id AS document, phrase.lemma AS lemma, COLLECT {
  MATCH (phrase)<-[run:STARTS]-(token)<-[:HAS_TOKEN]-(sentence)
  RETURN {sentence: sentence.index, token: token.index, length: run.length}
  ORDER BY sentence.index, token.index, run.length
} AS places
