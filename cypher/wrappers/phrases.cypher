// Score each phrase by its words, as Boudin does: their sum over their number + 1.
// Phrase.words lists their indexes. Of the phrases that share a stem, only the best is kept.
WITH document, collect([term.index, score]) AS scored
CALL (document, scored) {
  UNWIND scored AS pair
  WITH pair ORDER BY pair[0]
  WITH collect(pair) AS by_index
  MATCH (document)-[:HAS_PHRASE]->(phrase)
  WITH phrase,
    reduce(sum = 0.0, i IN phrase.words | sum + by_index[i][1]) / (size(phrase.words) + 1) AS score
  WITH coalesce(phrase.stem, phrase.lemma) AS stem,
    min([-round(score, 9), phrase.lemma, phrase, score]) AS best
  RETURN best[2] AS term, best[3] AS score
}
RETURN document, term, score
