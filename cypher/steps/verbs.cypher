// The sentences that can have a triple, with those of their verbs that can be in one or lend it a
// subject. Most verbs cannot, and passing them over here halves the time.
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
CALL (sentence) {
  MATCH (sentence)-[:HAS_TOKEN]->(verb) WHERE verb.pos = 'VERB'
  WITH verb, [(verb)-[link:GOVERNS]->() | link.relation] AS below
  WITH verb, below, any(label IN below WHERE label IN $labels.agent
    OR label IN $labels.object AND NOT label IN $labels.passive) AS is_transitive
  WHERE (is_transitive OR any(label IN below WHERE label IN $labels.coordination)) AND (
    any(label IN below WHERE label IN $labels.subject OR label IN $labels.passive)
    OR EXISTS { (verb)<-[link:GOVERNS]-() WHERE link.relation IN $labels.coordination + $labels.main_verb })
  RETURN collect({sentence: sentence, first: verb, last: verb}) AS occurrences, max(is_transitive) AS can_have_one
}
WITH * WHERE can_have_one
RETURN document, sentence, wanted, occurrences
