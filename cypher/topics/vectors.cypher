// The encoder's vector of each of $documents that has been given one.
// :param {corpus: 'demo', documents: ['kettle.txt']}
UNWIND $documents AS id
MATCH (:Document {gowdb_key: $corpus + '/' + id})-[:HAS_VECTOR]->(vector)
RETURN id AS document, vector.values AS vector
