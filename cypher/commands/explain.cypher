// `explain`: every word or phrase of one document, best first, and the factors of the score for
// those in $lemmas. $score is a file of scores/.
// :param {corpus: 'demo', documents: ['kettle.txt'], score: 'scores/tfidf', lemmas: ['kettle']}
CALL () { INCLUDE $score }
WITH term, score, factors
RETURN term.lemma AS lemma, term.text AS text, term.count AS count, round(score, 9) AS score,
  CASE WHEN term.lemma IN $lemmas THEN factors END AS factors
ORDER BY score DESC, lemma
