// The model by example: two words of one sentence, and the nodes around them.
// :param {corpus: 'demo', documents: ['kettle.txt']}
MATCH top = (:Corpus)-[:HAS_DOCUMENT]->(document:Document {gowdb_key: $corpus + '/' + $documents[0]})
MATCH text = (document)-[:HAS_SENTENCE]->(sentence)-[:HAS_TOKEN]->(head)-[:FORM_OF]->(a),
  arc = (head)-[:GOVERNS]->(token)-[:FORM_OF]->(b)
WHERE a <> b
WITH * LIMIT 1
RETURN top, text, arc, [p = (sentence)-[:HAS_TOKEN]->(token) | p] AS tokens,
  [p = (document)-[:HAS_WORD]->(w WHERE w IN [a, b])-[:INSTANCE_OF]->() | p] AS words,
  [p = (a)--(b) | p] AS edges,
  COLLECT {
    MATCH p = (document)-[:HAS_PHRASE]->(phrase)-[:INSTANCE_OF]->()
    RETURN p ORDER BY phrase.lemma CONTAINS ' ' DESC, phrase.count DESC, phrase.lemma LIMIT 1
  } AS phrase
