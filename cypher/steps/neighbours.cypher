// The tokens that the graphs in $kinds join to each occurrence of a term, excluding $own_lemmas.
// This is the rule of gowdb/graphs/pairs.py, which also applies here to phrases and function words.
// $rules has the corpus's window, whether that counts every token and crosses sentences, and the
// reach of constituency.
// Takes: document; occurrences, a list of {sentence, first, last}.
// Gives: sentence, first, last, partner_sentence, partner, lemma.
CALL (document) {
  WITH document WHERE $rules.across_sentences AND 'PROXIMITY' IN $kinds
  MATCH (document)-[:HAS_SENTENCE]->(each)
  WITH each ORDER BY each.index
  RETURN collect(each) AS sentences
}
UNWIND occurrences AS occurrence
WITH sentences, occurrence.sentence AS sentence, occurrence.first AS first, occurrence.last AS last
CALL (sentences, sentence, first, last) {
  // Proximity and constituency join the nearest tokens in each direction.
  UNWIND [kind IN $kinds WHERE kind = 'PROXIMITY'
    OR kind = 'CONSTITUENCY' AND sentence.tree IS NOT NULL] AS kind
  UNWIND [-1, 1] AS direction
  CALL (kind, direction, sentences, sentence, first, last) {
    WITH sentence.index AS here, kind = 'PROXIMITY' AND $rules.across_sentences AS crosses
    UNWIND range(here, CASE WHEN NOT crosses THEN here WHEN direction < 0 THEN 0
      ELSE size(sentences) - 1 END, direction) AS i
    WITH CASE i WHEN here THEN sentence ELSE sentences[i] END AS searched,
      CASE WHEN i <> here THEN null WHEN direction < 0 THEN first.index ELSE last.index END AS beyond
    CALL (kind, direction, searched, beyond) {
      MATCH (searched)-[:HAS_TOKEN]->(token)
      WITH token, direction * token.index AS position WHERE beyond IS NULL OR position > direction * beyond
      WITH token, position
      WHERE kind = 'PROXIMITY' AND $rules.every_token OR EXISTS { (token)-[:FORM_OF]->() }
      RETURN token ORDER BY position
    }
    WITH searched, token LIMIT CASE WHEN 'CONSTITUENCY' IN $kinds AND $rules.reach > $rules.window
      THEN $rules.reach ELSE $rules.window END
    RETURN collect({sentence: searched, token: token}) AS nearest
  }
  UNWIND nearest[..CASE kind WHEN 'PROXIMITY' THEN $rules.window ELSE $rules.reach END] AS near
  RETURN near.sentence AS partner_sentence, near.token AS partner

  UNION ALL

  // Dependency joins along arcs, passing through the tokens that the graphs leave out.
  WITH sentence, first, last WHERE 'DEPENDENCY' IN $kinds
  UNWIND CASE first WHEN last THEN [first] ELSE [(sentence)-[:HAS_TOKEN]->(token)
    WHERE first.index <= token.index <= last.index | token] END AS token
  MATCH (token) (()-[:GOVERNS]-(via) WHERE NOT EXISTS { (via)-[:FORM_OF]->() })* ()-[:GOVERNS]-(partner)
  WHERE NOT first.index <= partner.index <= last.index
  RETURN DISTINCT sentence AS partner_sentence, partner
}
MATCH (partner)-[:FORM_OF]->(word) WHERE NOT word.lemma IN $own_lemmas
RETURN sentence, first, last, partner_sentence, partner, word.lemma AS lemma
