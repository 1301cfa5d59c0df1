// Start a Draft for each map of properties. The drafts' element ids come in the same order.
MATCH (corpus:Corpus {gowdb_key: $corpus})
UNWIND range(0, size($documents) - 1) AS i
CREATE (corpus)-[:HAS_DRAFT]->(draft:Draft)
SET draft = $documents[i], draft.corpus = $corpus,
    draft.gowdb_key = $corpus + '/' + $documents[i].id
RETURN elementId(draft) AS draft ORDER BY i
