// Delete the drafts themselves, once they are empty.
MATCH (:Corpus {gowdb_key: $corpus})-[:HAS_DRAFT]->(draft:Draft)
DETACH DELETE draft
