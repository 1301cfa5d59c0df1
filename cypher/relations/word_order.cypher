// For each pair of lemmas, whether $document tends to write the second before the first.
// Every two uses in one sentence vote, with a weight of 1 / their distance squared.
// :param {corpus: 'demo', document: 'kettle.txt', pairs: [['acid', 'citric'], ['hard', 'water']]}
WITH COLLECT { UNWIND $pairs AS pair UNWIND pair AS lemma RETURN DISTINCT lemma } AS lemmas
MATCH (:Document {gowdb_key: $corpus + '/' + $document})-[:HAS_WORD]->(word)
WHERE word.lemma IN lemmas
WITH word, word.lemma AS lemma
MATCH (word)<-[:FORM_OF]-(token)<-[:HAS_TOKEN]-(sentence)
WITH sentence, collect([lemma, token.index]) AS uses
UNWIND uses AS one
UNWIND [use IN uses WHERE use[0] > one[0]] AS other
WITH [one[0], other[0]] AS pair, other[1] - one[1] AS gap WHERE pair IN $pairs
WITH pair, sum(1.0 / (gap * abs(gap))) AS vote WHERE vote < -1e-9
RETURN pair[0] AS lemma, pair[1] AS other_lemma
