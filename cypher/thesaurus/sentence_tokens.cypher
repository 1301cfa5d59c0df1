// Sentences as they were parsed. $indexes lists the wanted ones by document, or is null for all.
// :param {corpus: 'demo', documents: ['kettle.txt'], indexes: null}
UNWIND $documents AS id
MATCH (:Document {gowdb_key: $corpus + '/' + id})-[:HAS_SENTENCE]->(sentence)
WHERE $indexes IS NULL OR sentence.index IN $indexes[id]
CALL (sentence) {
  MATCH (sentence)-[:HAS_TOKEN]->(token)
  OPTIONAL MATCH (token)<-[:GOVERNS]-(head)
  WITH token, head ORDER BY token.index
  RETURN collect(token.start) AS starts, collect(token.text) AS forms,
    collect(token.lemma) AS lemmas, collect(token.pos) AS pos, collect(token.tag) AS tags,
    collect(coalesce(head.index, -1)) AS heads
}
RETURN id AS document, sentence.text AS text, starts, forms, lemmas, pos, tags, heads
