// Delete some of the drafts' sentences with their tokens, and say whether there may be more.
MATCH (:Corpus {gowdb_key: $corpus})-[:HAS_DRAFT]->(draft:Draft)
MATCH (draft)-[:HAS_SENTENCE]->(sentence:Sentence)
WITH sentence LIMIT 200
WITH collect(sentence) AS sentences
FOREACH (sentence IN sentences |
  FOREACH (token IN [(sentence)-[:HAS_TOKEN]->(token:Token) | token] | DETACH DELETE token)
  DETACH DELETE sentence
)
RETURN size(sentences) = 200 AS more
