// Set some properties of each of $documents. A null takes its property away.
UNWIND $documents AS change
MATCH (document:Document {gowdb_key: $corpus + '/' + change.id})
SET document += change.set
