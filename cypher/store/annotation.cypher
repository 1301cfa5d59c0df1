// Documents as they were parsed, a sentence a row. A document's first row has its properties.
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
CALL (document) {
  MATCH (document)-[:HAS_SENTENCE]->(sentence:Sentence)
  RETURN sentence ORDER BY sentence.index
}
RETURN CASE sentence.index WHEN 0 THEN properties(document) END, sentence.text, sentence.tree,
  COLLECT {
    MATCH (sentence)-[:HAS_TOKEN]->(t:Token)
    OPTIONAL MATCH (t)<-[arc:GOVERNS]-(head)
    RETURN [t.start, t.text, t.lemma, t.pos, t.tag, coalesce(head.index, -1),
            coalesce(arc.relation, t.relation)]
    ORDER BY t.index
  }
