// Closeness where every edge is one step long, which GDS finds much faster.
// Its Wasserman-Faust factor counts the words of the whole projection, so that is put right here.
// Run gds/project first; $words is the number of words that it reports.
// :param {projection: 'example', concurrency: 1, words: 40, wasserman_faust: true}
CALL gds.closeness.stream($projection, {
  useWassermanFaust: $wasserman_faust, concurrency: $concurrency, logProgress: false
}) YIELD nodeId, score
WITH gds.util.asNode(nodeId) AS term, score
MATCH (term)<-[:HAS_WORD]-(document)
RETURN document, term, CASE
  WHEN $wasserman_faust AND score > 0 THEN score * ($words - 1) / (document.gowdb_words - 1)
  ELSE score
END AS score, [] AS parts
