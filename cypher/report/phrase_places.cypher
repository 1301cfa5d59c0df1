// Where the phrases chosen for each document stand: sentence, first token and number of tokens.
// :param {corpus: 'demo', phrases: [['kettle.txt', ['kettle', 'citric acid']]]}
UNWIND $phrases AS chosen
MATCH (:Document {gowdb_key: $corpus + '/' + chosen[0]})-[:HAS_PHRASE]->(phrase)
WHERE phrase.lemma IN chosen[1]
RETURN chosen[0] AS document, phrase.lemma AS lemma, COLLECT {
  MATCH (phrase)<-[run:STARTS]-(token)<-[:HAS_TOKEN]-(sentence)
  RETURN [sentence.index, token.index, run.length] AS place ORDER BY place
} AS places
