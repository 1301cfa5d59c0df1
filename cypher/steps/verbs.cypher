// The sentences that can have a triple, with their verbs that govern a subject, an object or an agent.
// $roles names the role of each term in `matches`, and a sentence must have them all. With no
// roles, every sentence of $documents is taken.
// Takes: matches, a list of {document, sentence, wanted}, where wanted has {role, first, last}.
// Gives: document, sentence, wanted; occurrences, as steps/relations.cypher takes them.
CALL (matches) {
  UNWIND matches AS match
  WITH match WHERE all(role IN $roles WHERE role IN [each IN match.wanted | each.role])
  RETURN match.document AS document, match.sentence AS sentence, match.wanted AS wanted
  UNION ALL
  UNWIND CASE $roles WHEN [] THEN $documents END AS id
  MATCH (document:Document {gowdb_key: $corpus + '/' + id})-[:HAS_SENTENCE]->(sentence)
  RETURN document, sentence, [] AS wanted
}
RETURN document, sentence, wanted, [(sentence)-[:HAS_TOKEN]->(verb)
  WHERE verb.pos = 'VERB' | {sentence: sentence, first: verb, last: verb}] AS occurrences
