// For each use, the kept tokens that the graphs in $kinds join it to, less those of $own lemmas.
// For a word of the graphs these are the very pairs that its edges count. $rules is the corpus's
// window, whether it counts every token and crosses sentences, and the reach of constituency.
WITH document, collect([sentence, first, last]) AS uses
CALL (document) {
  WITH document WHERE $rules.across_sentences AND 'PROXIMITY' IN $kinds
  MATCH (document)-[:HAS_SENTENCE]->(each)
  WITH each ORDER BY each.index
  RETURN collect(each) AS sentences
}
UNWIND uses AS use
WITH document, sentences, use[0] AS sentence, use[1] AS first, use[2] AS last
CALL (sentences, sentence, first, last) {
  UNWIND [kind IN $kinds WHERE kind = 'PROXIMITY'
    OR kind = 'CONSTITUENCY' AND sentence.tree IS NOT NULL] AS kind
  UNWIND [-1, 1] AS way
  CALL (kind, way, sentences, sentence, first, last) {
    WITH sentence.index AS here, kind = 'PROXIMITY' AND $rules.across_sentences AS onward
    UNWIND range(here, CASE WHEN NOT onward THEN here WHEN way < 0 THEN 0
      ELSE size(sentences) - 1 END, way) AS i
    WITH CASE i WHEN here THEN sentence ELSE sentences[i] END AS place,
      CASE WHEN i <> here THEN null WHEN way < 0 THEN first.index ELSE last.index END AS edge
    CALL (kind, way, place, edge) {
      MATCH (place)-[:HAS_TOKEN]->(token)
      WITH token, way * token.index AS position WHERE edge IS NULL OR position > way * edge
      WITH token, position
      WHERE kind = 'PROXIMITY' AND $rules.every_token OR EXISTS { (token)-[:FORM_OF]->() }
      RETURN token ORDER BY position
    }
    WITH place, token LIMIT CASE WHEN 'CONSTITUENCY' IN $kinds AND $rules.reach > $rules.window
      THEN $rules.reach ELSE $rules.window END
    RETURN collect([place, token]) AS nearest
  }
  UNWIND nearest[..CASE kind WHEN 'PROXIMITY' THEN $rules.window ELSE $rules.reach END] AS near
  RETURN near[0] AS place, near[1] AS partner
  UNION ALL
  WITH sentence, first, last WHERE 'DEPENDENCY' IN $kinds
  UNWIND CASE first WHEN last THEN [first] ELSE [(sentence)-[:HAS_TOKEN]->(token)
    WHERE first.index <= token.index <= last.index | token] END AS token
  MATCH (token) (()-[:GOVERNS]-(via) WHERE NOT EXISTS { (via)-[:FORM_OF]->() })* ()-[:GOVERNS]-(partner)
  WHERE NOT first.index <= partner.index <= last.index
  RETURN DISTINCT sentence AS place, partner
}
MATCH (partner)-[:FORM_OF]->(word) WHERE NOT word.lemma IN $own
RETURN document, sentence, first, last, place, partner, word.lemma AS lemma, true AS kept,
  null AS relation, false AS negated
