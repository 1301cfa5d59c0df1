// Whether a document tends to write the second of two words before the first, as in `citric acid`.
// Every two occurrences in one sentence vote, with a weight of 1 / their distance squared.
// Takes: the Word nodes $first and $second. Gives: reversed.
WITH CASE WHEN $first.count <= $second.count THEN {rare: $first, common: $second, sign: 1}
  ELSE {rare: $second, common: $first, sign: -1} END AS words
WITH words.rare AS rare, words.common AS common, words.sign AS sign
MATCH (rare)<-[:FORM_OF]-(token)<-[:HAS_TOKEN]-()-[:HAS_TOKEN]->(partner)
WHERE head([(partner)-[:FORM_OF]->(its_word) | its_word]) = common
WITH sign * (partner.index - token.index) AS gap
RETURN sum(1.0 / (gap * abs(gap))) < -1e-9 AS reversed
