// The values of just the metadata in $fields, which is all that a report may hold.
// :param {corpus: 'demo', documents: ['kettle.txt'], fields: ['bench']}
UNWIND $documents AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
RETURN id AS document, [field IN $fields | document[field]] AS values
