// Delete the sentences and tokens of every draft, a little at a time.
MATCH (:Corpus {gowdb_key: $corpus, gowdb_writer: $run})-[:HAS_DRAFT]->(draft:Draft)
MATCH (draft)-[:HAS_SENTENCE]->(sentence:Sentence)
WITH collect(sentence) AS sentences
UNWIND sentences AS sentence
CALL (sentence) {
  FOREACH (token IN [(sentence)-[:HAS_TOKEN]->(token:Token) | token] | DETACH DELETE token)
  DETACH DELETE sentence
} IN TRANSACTIONS OF 200 ROWS
