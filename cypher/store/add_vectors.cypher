// Give each of $documents its vector, in place of any from another encoder. It has a node of its
// own, so that reading a document's properties stays cheap.
UNWIND $documents AS item
MATCH (document:Document {gowdb_key: $corpus + '/' + item.id})
MERGE (document)-[:HAS_VECTOR]->(vector:Vector)
WITH vector, item
CALL db.create.setNodeVectorProperty(vector, 'values', item.values)
