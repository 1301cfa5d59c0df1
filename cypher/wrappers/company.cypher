// Count the pairs of each partner, in each relation. A partner is `kept` if the graphs count it.
RETURN relation, negated, lemma, count(*) AS count, count(DISTINCT document) AS documents,
  min(kept) AS kept
