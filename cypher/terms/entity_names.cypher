// The entities of $documents that may be meant by the name $typed, the most often named first:
// those that contain it, and those that begin or end like it and are about as long.
// :param {corpus: 'demo', documents: ['food-mixer.txt'], typed: 'forty years'}
UNWIND $documents AS id
MATCH (:Document {gowdb_key: $corpus + '/' + id})-[:HAS_ENTITY]->(entity)
WITH entity, entity.name AS name
WHERE name CONTAINS $typed OR (abs(size(name) - size($typed)) <= 3
  AND (left(name, 2) = left($typed, 2) OR right(name, 3) = right($typed, 3)))
WITH name, max(entity.text) AS text, collect(DISTINCT entity.type) AS types,
  sum(entity.count) AS count
RETURN name, text, types, count ORDER BY name = $typed DESC, count DESC, name LIMIT 5000
