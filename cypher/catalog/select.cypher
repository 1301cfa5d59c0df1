// The documents that --doc and --where choose, with their lengths in tokens and distinct words.
// $named is null for all of them. A filter holds when the field, or an item of it, lies in one of
// the ranges; a value of another type lies in none. A negated filter holds otherwise, and so also
// for a document without the field. A date such as 2021 must lie in the range from start to end.
// With `by_clock`, a time is compared as it was written, whatever its zone.
// :param {corpus: 'demo', named: null, filters: [{field: 'tokens', negated: false, ranges: [{ge: 10}]}]}
CALL () {
  WITH $named AS named WHERE named IS NULL
  MATCH (document:Document) USING INDEX document:Document(gowdb_key)
  WHERE document.gowdb_key STARTS WITH $corpus + '/'
  RETURN document
  UNION ALL
  UNWIND $named AS id
  MATCH (document:Document {gowdb_key: $corpus + '/' + id})
  RETURN document
}
WITH document
WHERE all(filter IN $filters WHERE filter.negated <> any(
  value IN [item IN [] + coalesce(document[filter.field], []) |
    CASE WHEN filter.by_clock THEN localdatetime(item) ELSE item END]
  WHERE any(range IN filter.ranges WHERE coalesce(
    (range.ge IS NULL OR value >= range.ge) AND (range.gt IS NULL OR value > range.gt)
    AND (range.le IS NULL OR coalesce(document['gowdb_until_' + filter.field], value) <= range.le)
    AND (range.lt IS NULL OR coalesce(document['gowdb_until_' + filter.field], value) < range.lt),
    false))))
WITH document, document.id AS id ORDER BY id
RETURN collect(id) AS documents, collect(document.tokens) AS tokens,
  collect(document.gowdb_words) AS words
