// Score each phrase by its words, as Boudin does: their sum over their number + 1.
// Phrase.words lists their indexes. Of the phrases that share a stem, only the best is kept.
// Takes: document; scored, a list of {term, score} for all its words. Gives: term, score.
UNWIND scored AS entry
WITH entry ORDER BY entry.term.index
WITH collect(entry) AS words
MATCH (document)-[:HAS_PHRASE]->(phrase)
WITH phrase,
  reduce(sum = 0.0, index IN phrase.words | sum + words[index].score) / (size(phrase.words) + 1) AS score
ORDER BY round(score, 9) DESC, phrase.lemma
WITH coalesce(phrase.stem, phrase.lemma) AS stem, collect(phrase) AS phrases, collect(score) AS scores
RETURN phrases[0] AS term, scores[0] AS score
