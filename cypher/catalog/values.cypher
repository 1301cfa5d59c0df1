// The documents that have each value of a field. A list counts under each of its items.
// `until` is the end of a date that is vaguer than its field, such as a month among days.
// :param {corpus: 'demo', documents: ['kettle.txt'], field: 'tokens'}
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
UNWIND document[$field] AS value
WITH value, document['gowdb_until_' + $field] AS until, collect(DISTINCT id) AS documents
RETURN value, until, documents ORDER BY value, until
