// Give each of $documents its entities, in place of any that another model found.
// Its `entities` and `mentions` are tables as columns. A mention names its entity by its place.
UNWIND $documents AS item
MATCH (document:Document {gowdb_key: $corpus + '/' + item.id})
CALL (document) {
  MATCH (document)-[:HAS_ENTITY]->(outdated:Entity)
  DETACH DELETE outdated
}
CALL (item, document) {
  WITH item.entities AS t
  UNWIND range(0, size(t.name) - 1) AS i
  CREATE (document)-[:HAS_ENTITY]->(entity:Entity {
    name: t.name[i], text: t.text[i], type: t.type[i], count: t.count[i]
  })
  WITH entity ORDER BY i
  RETURN collect(entity) AS entities
}
CALL (document) {
  MATCH (document)-[:HAS_SENTENCE]->(sentence)
  WITH sentence ORDER BY sentence.index
  RETURN collect(sentence) AS sentences
}
CALL (item, entities, sentences) {
  WITH item.mentions AS t
  UNWIND range(0, size(t.entity) - 1) AS i
  WITH sentences[t.sentence[i]] AS sentence, entities[t.entity[i]] AS entity,
    t.token[i] AS index, t.length[i] AS length
  MATCH (sentence)-[:HAS_TOKEN]->(token) WHERE token.index = index
  CREATE (token)-[:NAMES {length: length}]->(entity)
}
