// For each use, the kept words that stand in a grammatical relation to it, from spaCy's English
// labels or those of Universal Dependencies. A conjunct shares the relations of the first one.
// `~ of` is the term followed by a preposition, and `of ~` the term after it.
CALL (sentence, first, last) {
  UNWIND CASE first WHEN last THEN [first] ELSE [(sentence)-[:HAS_TOKEN]->(token)
    WHERE first.index <= token.index <= last.index AND NOT EXISTS {
      (token)<-[:GOVERNS]-(above) WHERE first.index <= above.index <= last.index
    } | token] END AS head
  // An arc is its governor, its first link, and the first of its dependents.
  CALL (head) {
    MATCH (head)-[link:GOVERNS]->(below)
    RETURN head AS governor, link, below, null AS only
    UNION ALL
    MATCH (head)<-[:GOVERNS*0..6 {relation: 'conj'}]-(top)<-[link:GOVERNS]-(above)
    WHERE link.relation <> 'conj'
    CALL (top, link, above) {
      WITH * WHERE link.relation <> 'pobj'
      RETURN above AS governor, link AS upper, top AS below
      UNION ALL
      WITH * WHERE link.relation = 'pobj'
      MATCH (above)<-[upper:GOVERNS]-(governor)
      RETURN governor, upper, above AS below
    }
    RETURN governor, upper AS link, below, head AS only
  }
  WITH head, governor, below, only, link.relation AS label, split(link.relation, ':')[0] AS base
  WHERE base IN ['nsubj', 'nsubjpass', 'dobj', 'obj', 'amod', 'compound', 'nmod', 'poss', 'obl',
    'prep', 'agent', 'dative', 'xcomp', 'acomp', 'attr']
  WITH *, head([(below)-[:GOVERNS {relation: 'pobj'}]->(object) | object]) AS object,
    base = 'nsubj' AND EXISTS { (governor)-[:GOVERNS {relation: 'cop'}]->() } AS copular
  WITH *, CASE WHEN object IS NOT NULL THEN toLower(below.text) WHEN base IN ['nmod', 'obl'] THEN
    COLLECT { MATCH (below)-[:GOVERNS {relation: 'case'}]->(mark) WHERE mark.pos = 'ADP'
      RETURN toLower(mark.lemma) ORDER BY mark.index }[0] END AS preposition
  WITH head, governor, only, base, coalesce(object, below) AS below, CASE
    WHEN label IN ['nsubjpass', 'nsubj:pass', 'dobj', 'obj'] THEN ['object', 'object of']
    WHEN copular THEN ['said of', 'said to be']
    WHEN base IN ['nsubj', 'agent'] OR label = 'obl:agent' THEN ['subject', 'subject of']
    WHEN preposition IS NOT NULL THEN ['~ ' + preposition, preposition + ' ~']
    WHEN label IN ['poss', 'nmod:poss'] THEN ['possessor', 'possesses']
    WHEN base IN ['amod', 'compound', 'nmod'] THEN ['modifier', 'modifies']
    WHEN base IN ['xcomp', 'acomp', 'attr'] THEN ['complement', 'complement of']
  END AS names
  WHERE names IS NOT NULL
  CALL (governor, below, only, names) {
    WITH * WHERE only IS NULL
    MATCH (below)-[:GOVERNS*0..6 {relation: 'conj'}]->(partner)
    RETURN partner, names[0] AS relation
    UNION ALL
    WITH * WHERE only IS NOT NULL
    RETURN governor AS partner, names[1] AS relation
    UNION ALL
    // In spaCy's English a subject and what is said of it both hang from `be`.
    WITH * WHERE only IS NOT NULL AND governor.lemma = 'be'
    MATCH (governor)-[link:GOVERNS]->()-[:GOVERNS*0..6 {relation: 'conj'}]->(partner)
    WHERE link.relation IN CASE names[0]
      WHEN 'subject' THEN ['acomp', 'attr'] WHEN 'complement' THEN ['nsubj'] ELSE [] END
    RETURN partner, CASE names[0] WHEN 'subject' THEN 'said to be' ELSE 'said of' END AS relation
  }
  RETURN DISTINCT partner, relation, NOT names[0] IN ['modifier', 'possessor'] AND any(
    token IN [governor, below] WHERE EXISTS {
      MATCH (token)-[link:GOVERNS]->(no)
      WHERE CASE link.relation
        WHEN 'det' THEN no.lemma IN ['no', 'aucun', 'kein', 'ninguno', 'nessuno', 'geen', 'nenhum']
        WHEN 'neg' THEN true
        WHEN 'advmod' THEN no.lemma IN ['not', "n't", 'never', 'ne', 'pas', 'jamais', 'nicht',
          'nie', 'no', 'nunca', 'non', 'niet', 'nooit', 'não']
          OR no.lemma IN ['long', 'longer'] AND EXISTS { (no)-[:GOVERNS]->({lemma: 'no'}) }
      END AND NOT EXISTS {
        (token)-[:GOVERNS]->(next {index: no.index + 1}) WHERE next.lemma IN ['only', 'just']
      } AND NOT EXISTS { (no)-[:GOVERNS]-({lemma: 'only'}) }
    }) AS negated
  UNION
  MATCH (last)-[:GOVERNS*1..6 {relation: 'conj'}]-(partner)
  RETURN partner, 'and/or' AS relation, false AS negated
}
WITH * WHERE NOT first.index <= partner.index <= last.index
MATCH (partner)-[:FORM_OF]->(word)
RETURN document, sentence, first, last, sentence AS place, partner, word, relation, negated
