// A sentence's dependency tree, as far as its first 100 tokens. Sentences count from 0.
// :param {corpus: 'demo', documents: ['kettle.txt'], sentence: 1}
MATCH (:Document {gowdb_key: $corpus + '/' + $documents[0]})
  -[:HAS_SENTENCE]->(:Sentence {index: $sentence})-[:HAS_TOKEN]->(token)
OPTIONAL MATCH (token)<-[arc:GOVERNS]-(governor)
RETURN token, arc, governor ORDER BY token.index LIMIT 100
