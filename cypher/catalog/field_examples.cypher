// For each property in $fields, how many of $documents have it, and its commonest values.
// :param {corpus: 'demo', documents: ['kettle.txt'], fields: ['bench', 'minutes']}
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
UNWIND $fields AS field
WITH field, document[field] AS value WHERE value IS NOT NULL
WITH field, value, count(*) AS documents ORDER BY documents DESC, value
RETURN field, sum(documents) AS documents, collect(value)[..3] AS examples ORDER BY field
