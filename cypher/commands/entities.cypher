// `entities`: the $top most often named in each of $groups, which are lists of ids.
// An entity is a name with a type, and is shown in its commonest spelling in all the groups.
// With $beside, a name, only the mentions in its sentences count, and its own do not.
// $excluded is as in frequencies.cypher.
// :param {corpus: 'demo', groups: [['electric-bike.txt', 'food-mixer.txt']], types: ['DATE', 'CARDINAL', 'ORG', 'PERSON'], beside: null, excluded: null, top: 20}
UNWIND range(0, size($groups) - 1) AS number
UNWIND $groups[number] AS id
MATCH (document:Document {gowdb_key: $corpus + '/' + id})
CALL (document) {
  WITH document WHERE $beside IS NULL
  MATCH (document)-[:HAS_ENTITY]->(entity)
  RETURN entity, entity.count AS count
  UNION ALL
  WITH document WHERE $beside IS NOT NULL
  MATCH (document)-[:HAS_ENTITY]->(named) WHERE named.name = $beside
  MATCH (named)<-[:NAMES]-()<-[:HAS_TOKEN]-(sentence)
  WITH DISTINCT sentence
  MATCH (sentence)-[:HAS_TOKEN]->()-[:NAMES]->(entity) WHERE entity.name <> $beside
  RETURN entity, count(*) AS count
}
WITH number, entity, count, entity.name AS lemma WHERE entity.type IN $types AND ($excluded IS NULL OR none(part IN split(lemma, ' ') WHERE part IN $excluded['words'])
    AND none(phrase IN $excluded['phrases'] WHERE ' ' + lemma + ' ' CONTAINS phrase))
WITH number, entity.name AS name, entity.type AS type, entity.text AS text, sum(count) AS count,
  count(*) AS documents
WITH name, type, text, sum(count) AS uses, collect([number, count, documents]) AS parts
ORDER BY uses DESC, text DESC
WITH name, type, collect(text)[0] AS text, collect(parts) AS spellings
UNWIND spellings AS parts
UNWIND parts AS part
WITH part[0] AS number, name, type, text, sum(part[1]) AS count, sum(part[2]) AS documents
ORDER BY count DESC, documents DESC, name, type
WITH number, collect({text: text, type: type, count: count, documents: documents})[..$top] AS best
UNWIND range(0, size(best) - 1) AS rank
WITH number, rank, best[rank] AS row ORDER BY number, rank
RETURN number AS group, row.text AS entity, row.type AS type, row.count AS count,
  row.documents AS documents
