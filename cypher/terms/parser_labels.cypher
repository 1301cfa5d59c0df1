// The dependency labels in the first sentences of the first of $documents.
// :param {corpus: 'demo', documents: ['kettle.txt']}
UNWIND $documents AS id
MATCH (:Document {gowdb_key: $corpus + '/' + id})-[:HAS_SENTENCE]->(sentence)
WITH sentence LIMIT 200
MATCH (sentence)-[:HAS_TOKEN]->()-[link:GOVERNS]->()
RETURN link.relation AS label, count(*) AS count ORDER BY count DESC, label
