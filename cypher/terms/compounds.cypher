// The spellings in the corpus that match the regular expression $pattern, such as those that have
// a word as one of their parts. Only the two indexes are read.
// :param {corpus: 'demo', pattern: '.*-.*'}
CALL () {
  MATCH (word:Lemma) WHERE word.gowdb_key STARTS WITH $corpus + '/' RETURN word.gowdb_key AS key
  UNION ALL
  MATCH (form:Form) WHERE form.gowdb_key STARTS WITH $corpus + '/' RETURN form.gowdb_key AS key
}
WITH substring(key, size($corpus) + 1) AS spelling WHERE spelling =~ $pattern
RETURN DISTINCT spelling
