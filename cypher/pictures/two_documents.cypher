// Two documents side by side: the 4 weightiest words that they share, and the 4 of each alone.
// A word weighs ln(1 + count) x IDF.
// :param {corpus: 'demo', documents: ['kettle.txt', 'coffee-machine.txt']}
MATCH (corpus:Corpus {gowdb_key: $corpus})
UNWIND $documents[..2] AS id
MATCH path = (:Document {gowdb_key: $corpus + '/' + id})-[:HAS_WORD]->(word)-[:INSTANCE_OF]->(lemma)
WITH corpus, lemma, collect(path) AS paths, collect(id) AS side, min(word.count) AS count
WITH corpus, side, paths, lemma, count, COUNT { (lemma)<-[:INSTANCE_OF]-() } AS df
WITH side, paths, lemma, count, log((corpus.documents + 1.0) / df) AS idf
ORDER BY log(1 + count) * idf DESC, lemma.text
WITH size(side) = 2 AS shared, CASE size(side) WHEN 1 THEN side END AS owner, collect(paths) AS ranked
UNWIND ranked[..4] AS paths
UNWIND paths AS path
RETURN nodes(path)[..CASE WHEN shared THEN 3 ELSE 2 END] AS nodes,
  relationships(path)[..CASE WHEN shared THEN 2 ELSE 1 END] AS edges
