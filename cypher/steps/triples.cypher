// Who does what to whom in one sentence. A verb with no subject of its own takes that of the verb
// that it is joined to, and also its negation unless it is set off by `but`, an auxiliary or another
// tense. A relative pronoun stands for its noun. A name is given whole, and a verb with its particle.
// Takes: sentence; wanted, as in verbs.cypher; roles, the rows of relations.cypher as {verb, partner,
// relation, negated}. Gives: subject, verb, object, negated, and the offsets start and end.
UNWIND roles AS role
WITH DISTINCT role.verb AS verb
WITH verb, [role IN roles WHERE role.verb = verb AND role.relation = 'subject'] AS subjects,
  [role IN roles WHERE role.verb = verb AND role.relation = 'object'] AS objects
WITH *, EXISTS { (verb)-[link:GOVERNS]->() WHERE link.relation IN $labels.passive + $labels.agent } AS passive
WHERE CASE WHEN passive THEN subjects ELSE objects END <> []
OPTIONAL CALL (verb, subjects, objects, passive, roles) {
  WITH * WHERE CASE WHEN passive THEN objects ELSE subjects END = []
    AND NOT EXISTS { (verb)-[link:GOVERNS]->() WHERE link.relation IN $labels.other_subject }
  MATCH (verb) ((conjunct)<-[up:GOVERNS]-() WHERE up.relation IN $labels.coordination){1,8} (earlier)
  WITH verb, earlier, conjunct, EXISTS { (earlier)-[link:GOVERNS]->() WHERE link.relation IN $labels.passive } AS turned
  WITH verb, earlier, conjunct, [role IN roles WHERE role.verb = earlier
    AND role.relation = CASE WHEN turned THEN 'object' ELSE 'subject' END] AS shared
  WHERE shared <> []
  WITH * ORDER BY size(conjunct) LIMIT 1
  WITH earlier, shared, verb.tag = earlier.tag AND NOT EXISTS { (verb)-[:GOVERNS]->({pos: 'AUX'}) }
    AND NOT any(token IN conjunct + earlier WHERE EXISTS {
      (token)-[:GOVERNS]->(but) WHERE but.lemma IN $words.but AND earlier.index < but.index < verb.index
    }) AS same_scope
  RETURN earlier, [role IN shared | role {.partner, negated: role.negated AND same_scope}] AS shared
}
UNWIND CASE WHEN passive THEN subjects ELSE coalesce(shared, subjects) END AS subject
UNWIND CASE WHEN passive THEN coalesce(shared, objects) ELSE objects END AS object

CALL (verb, earlier, subject, object, sentence) {
  UNWIND [subject.partner, verb, object.partner] AS token
  WITH CASE WHEN token.lemma IN $words.relative THEN coalesce(head([clause IN [coalesce(earlier, verb)] |
    head([(clause)<-[link:GOVERNS]-(noun) WHERE link.relation IN $labels.relative_clause
      AND token.index < clause.index AND noun.pos IN ['NOUN', 'PROPN', 'PRON'] | noun])]), token)
    ELSE token END AS token
  WITH token, CASE token.pos
    WHEN 'PROPN' THEN COLLECT {
      MATCH (token) (()-[link:GOVERNS]->(part) WHERE link.relation IN $labels.name AND part.pos = 'PROPN'){0,3} (end)
      RETURN end ORDER BY end.index
    }
    ELSE [token] END AS name
  RETURN collect({first: name[0], last: name[-1], text: CASE
    WHEN size(name) > 1 OR token.pos = 'PRON' AND NOT left(token.text, 1) IN ["'", '’'] THEN toLower(substring(
      sentence.text, name[0].start, name[-1].start + size(name[-1].text) - name[0].start))
    ELSE coalesce(head([(token)-[:FORM_OF]->(word) | word.lemma]), toLower(token.lemma))
  END}) AS parts
}
WITH verb, parts, subject.negated OR object.negated AS negated
WHERE all(role IN $roles WHERE any(match IN wanted WHERE match.role = role
  AND match.first <= parts[role].last.index AND parts[role].first.index <= match.last))
CALL (parts) {
  UNWIND parts AS part
  RETURN min(part.first.start) AS start, max(part.last.start + size(part.last.text)) AS end
}
RETURN parts[0].text AS subject, parts[2].text AS object, negated, start, end, parts[1].text + coalesce(
  head([(verb)-[link:GOVERNS]->(particle) WHERE link.relation IN $labels.particle | ' ' + toLower(particle.text)]), ''
) AS verb
