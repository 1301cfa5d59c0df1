// Delete the words, phrases and edges of every draft, a little at a time.
MATCH (:Corpus {gowdb_key: $corpus, gowdb_writer: $run})-[:HAS_DRAFT]->(draft:Draft)
MATCH (draft)-[:HAS_WORD|HAS_PHRASE]->(node:Word|Phrase)
WITH collect(node) AS nodes
UNWIND nodes AS node
CALL (node) {
  DETACH DELETE node
} IN TRANSACTIONS OF 500 ROWS
