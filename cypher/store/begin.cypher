// Start a Draft for each map of properties.
MATCH (corpus:Corpus {gowdb_key: $corpus})
UNWIND $documents AS properties
CREATE (corpus)-[:HAS_DRAFT]->(draft:Draft)
SET draft = properties, draft.corpus = $corpus, draft.gowdb_key = $corpus + '/' + properties.id
RETURN elementId(draft) AS draft
