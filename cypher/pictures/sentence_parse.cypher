// A sentence with its constituency tree in brackets, and each token's governor (-1 for none).
// :param {corpus: 'demo', documents: ['kettle.txt'], sentence: 1}
MATCH (:Document {gowdb_key: $corpus + '/' + $documents[0]})
  -[:HAS_SENTENCE]->(sentence:Sentence {index: $sentence})
RETURN sentence.text AS text, sentence.tree AS tree, COLLECT {
  MATCH (sentence)-[:HAS_TOKEN]->(token)
  OPTIONAL MATCH (token)<-[arc:GOVERNS]-(governor)
  RETURN {form: token.text, pos: token.pos, head: coalesce(governor.index, -1), relation: arc.relation,
    kept: EXISTS { (token)-[:FORM_OF]->() }} ORDER BY token.index
} AS tokens
