// Documents as they were parsed, a sentence a row. A document's first row has its properties.
// Sorting all rows would hold every document in memory, so the caller checks their order.
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
CALL (document) {
  MATCH (document)-[:HAS_SENTENCE]->(sentence:Sentence)
  RETURN sentence ORDER BY sentence.index
}
CALL (sentence) {
  MATCH (sentence)-[:HAS_TOKEN]->(token:Token)
  OPTIONAL MATCH (token)<-[arc:GOVERNS]-(head)
  WITH token, arc, head ORDER BY token.index
  RETURN collect(token.start) AS starts, collect(token.text) AS forms,
    collect(token.lemma) AS lemmas, collect(token.pos) AS pos, collect(token.tag) AS tags,
    collect(coalesce(head.index, -1)) AS heads,
    collect(coalesce(arc.relation, token.relation)) AS relations
}
RETURN id, CASE sentence.index WHEN 0 THEN properties(document) END AS properties,
  sentence.index AS index, sentence.text AS text, sentence.tree AS tree,
  starts, forms, lemmas, pos, tags, heads, relations
