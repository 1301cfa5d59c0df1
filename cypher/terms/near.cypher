// Words that begin or end like $spelling and are about as long, the most widely used first.
// :param {corpus: 'demo', spelling: 'ketle'}
CALL () {
  MATCH (word:Lemma) WHERE word.gowdb_key STARTS WITH $corpus + '/' RETURN word
  UNION ALL
  MATCH (word:Form) WHERE word.gowdb_key STARTS WITH $corpus + '/' RETURN word
}
WITH word, word.text AS text
WHERE abs(size(text) - size($spelling)) <= 3
  AND (left(text, 2) = left($spelling, 2) OR right(text, 3) = right($spelling, 3))
WITH text, max(COUNT { (word)<--() }) AS documents WHERE documents > 0
RETURN text ORDER BY documents DESC, text LIMIT 5000
