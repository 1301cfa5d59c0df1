// Delete some of the drafts' words, phrases, entities and vectors, and say whether there may be more.
MATCH (:Corpus {gowdb_key: $corpus})-[:HAS_DRAFT]->(draft:Draft)
MATCH (draft)-[:HAS_WORD|HAS_PHRASE|HAS_ENTITY|HAS_VECTOR]->(node:Word|Phrase|Entity|Vector)
WITH node LIMIT 500
WITH collect(node) AS nodes
FOREACH (node IN nodes | DETACH DELETE node)
RETURN size(nodes) = 500 AS more
