// Count the pairs of each partner, in each relation.
RETURN relation, negated, word.lemma AS lemma, count(*) AS count,
  count(DISTINCT document) AS documents
