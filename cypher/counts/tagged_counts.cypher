// The count of each lemma in each document, of the tokens that have a part of speech in $pos.
// It also covers the words that the graphs leave out. Takes and gives the same as word_counts.cypher.
UNWIND range(0, size(members) - 1) AS place
MATCH (:Document {gowdb_key: members[place].key})-[:HAS_SENTENCE]->()-[:HAS_TOKEN]->(token)
WHERE token.pos IN $pos
WITH place, CASE $lemma_attribute WHEN 'lemma' THEN token.lemma ELSE coalesce(
  head([(token)-[tie:FORM_OF]->(word) WHERE tie.before IS NULL | word.lemma]), token.lemma) END AS written
WITH place, replace(toLower(written), '’', "'") AS lemma, count(*) AS count
RETURN lemma, collect(place) AS places, collect(count) AS counts
