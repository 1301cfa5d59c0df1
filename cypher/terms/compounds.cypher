// The spellings in the corpus that match the regular expression $pattern, such as those that have
// a word as one of their parts. Only the two indexes are read. Unless $parts is null, a spelling must
// contain one of those, which is much quicker to test.
// :param {corpus: 'demo', pattern: '.*-.*', parts: ['-']}
CALL () {
  MATCH (word:Lemma) WHERE word.gowdb_key STARTS WITH $corpus + '/' RETURN word.gowdb_key AS key
  UNION ALL
  MATCH (form:Form) WHERE form.gowdb_key STARTS WITH $corpus + '/' RETURN form.gowdb_key AS key
}
WITH key WHERE $parts IS NULL OR any(part IN $parts WHERE key CONTAINS part)
WITH substring(key, size($corpus) + 1) AS spelling WHERE spelling =~ $pattern
RETURN DISTINCT spelling
