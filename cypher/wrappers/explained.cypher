// Every term of one document, best first, with the parts of the score for those in $lemmas.
// A part is [name, what goes in, the factor that it gives]; the factors multiply to the score.
RETURN term.lemma AS lemma, term.text AS text, term.count AS count, round(score, 9) AS score,
  CASE WHEN term.lemma IN $lemmas THEN parts END AS parts
ORDER BY score DESC, lemma
