// The $top best terms of a group of $members documents: the mean of their scores, each document's
// scaled to sum to 1.
WITH document, collect([term, score]) AS scored, sum(score) AS total
UNWIND scored AS pair
WITH pair[0].lemma AS lemma, sum(CASE WHEN total > 0 THEN pair[1] / total END) / $members AS score,
  sum(pair[0].count) AS count, count(*) AS documents
RETURN lemma, round(toFloat(score), 12) AS score, count, documents
ORDER BY score DESC, lemma LIMIT $top
