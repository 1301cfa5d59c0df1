// The $top best terms of a group of $members documents: the mean of their scores, each document's
// scaled to sum to 1. So that one document cannot own the group, a term's greatest score counts for
// only 1 / $members of itself; `discount` is what that takes away. Verbs and adjectives count half:
// they tell how a group speaks more than what about.
WITH document, collect([term, score]) AS scored, sum(score) AS total
UNWIND scored AS pair
WITH pair[0] AS term, CASE WHEN total > 0 THEN pair[1] / total / $members END AS share
WITH term, coalesce(CASE WHEN term.pos IN ['VERB', 'ADJ'] THEN share / 2 ELSE share END, 0.0) AS share
WITH term.lemma AS lemma, sum(share) AS mean, max(share) * (1 - 1.0 / $members) AS discount,
  sum(term.count) AS count, count(*) AS documents
RETURN lemma, round(mean - discount, 12) AS score, discount, count, documents
ORDER BY score DESC, lemma LIMIT $top
