// The words in a grammatical relation to each occurrence of a term: those that the graphs keep, and
// be, do and have. $labels names the parsers' relations and $words the languages' function words;
// both are in gowdb/languages/. A conjunct shares the relations of the first one.
// `~ of` is the term followed by a preposition, and `of ~` the term after it.
// With $of_verbs, only the term's own subjects and objects are given, whatever words they are.
// Takes: occurrences, a list of {sentence, first, last}; $relation (null for all) and $negated.
// Gives: sentence, first, last, partner_sentence, partner, lemma, kept, relation, negated.
UNWIND occurrences AS occurrence
WITH occurrence.sentence AS sentence, occurrence.first AS first, occurrence.last AS last
CALL (sentence, first, last) {
  UNWIND CASE first WHEN last THEN [first] ELSE [(sentence)-[:HAS_TOKEN]->(token)
    WHERE first.index <= token.index <= last.index AND NOT EXISTS {
      (token)<-[:GOVERNS]-(above) WHERE first.index <= above.index <= last.index
    } | token] END AS head

  // The arcs from the term and to it. An arc's `carrier` is the token that it hangs from: its
  // governor, or that verb's auxiliary.
  CALL (head) {
    MATCH (head) (()<-[up:GOVERNS]-(auxiliary)
      WHERE up.relation IN $labels.main_verb AND auxiliary.pos = 'AUX'){0,3} (carrier)
    MATCH (carrier)-[link:GOVERNS]->(below)
    WHERE NOT $of_verbs OR link.relation IN $labels.subject + $labels.object + $labels.agent
    RETURN head AS governor, carrier, link, below, true AS governs
    UNION ALL
    WITH * WHERE NOT $of_verbs
    MATCH (head) (()<-[up:GOVERNS]-() WHERE up.relation IN $labels.coordination){0,8} (top)
    MATCH (top)<-[link:GOVERNS]-(above)
    WITH top, link, above, link.relation IN $labels.preposition_object
      AND (above.pos = 'ADP' OR NOT link.relation IN $labels.modifier) AS after_preposition
    CALL (top, link, above, after_preposition) {
      WITH * WHERE NOT after_preposition
      RETURN above AS carrier, link AS upper, top AS below
      UNION ALL
      WITH * WHERE after_preposition
      MATCH (above)<-[upper:GOVERNS]-(carrier)
      RETURN carrier, upper, above AS below
    }
    MATCH (carrier) ((auxiliary)-[down:GOVERNS]->()
      WHERE down.relation IN $labels.main_verb AND auxiliary.pos = 'AUX'){0,3} (governor)
    WHERE governor.pos <> 'AUX' OR NOT EXISTS {
      (governor)-[further:GOVERNS]->() WHERE further.relation IN $labels.main_verb
    }
    RETURN governor, carrier, upper AS link, below, false AS governs
  }

  // Each arc's name, seen from its governor and from its dependent.
  WITH governor, carrier, below, governs, link.relation AS label, split(link.relation, ':')[0] AS base
  WHERE base IN $labels.subject + $labels.object + $labels.agent + $labels.modifier
      + $labels.possessor + $labels.complement + $labels.prepositional
    AND NOT (governor.pos = 'ADP' AND base IN $labels.preposition_object)
  WITH *, COLLECT {
    MATCH (below)-[link:GOVERNS]->(object) WHERE link.relation IN $labels.preposition_object
      AND (below.pos = 'ADP' OR NOT link.relation IN $labels.modifier)
    RETURN object ORDER BY object.index DESC
  }[0] AS object
  WITH *, CASE
    WHEN object IS NOT NULL THEN toLower(below.text)
    WHEN base IN $labels.prepositional + $labels.modifier THEN COLLECT {
      MATCH (below)-[link:GOVERNS]->(mark) WHERE link.relation IN $labels.case AND mark.pos = 'ADP'
      RETURN toLower(mark.lemma) ORDER BY mark.index
    }[0] END AS preposition,
    head([(governor)-[link:GOVERNS]->(be) WHERE link.relation IN $labels.copula | be]) AS copula
  WITH governor, carrier, governs, copula, coalesce(object, below) AS below, CASE
    WHEN label IN $labels.object THEN {name: 'object', reverse: 'object of'}
    WHEN base IN $labels.subject AND carrier <> governor AND governor.tag ENDS WITH 'PP' AND EXISTS {
      (governor)<-[:GOVERNS]-(auxiliary) WHERE auxiliary.lemma IN $words.passive
    } THEN {name: 'object', reverse: 'object of'}
    WHEN base IN $labels.subject AND copula IS NOT NULL THEN {name: 'said of', reverse: 'said to be'}
    WHEN base IN $labels.subject OR label IN $labels.agent THEN {name: 'subject', reverse: 'subject of'}
    WHEN preposition IS NOT NULL THEN {name: '~ ' + preposition, reverse: preposition + ' ~'}
    WHEN label IN $labels.possessor THEN {name: 'possessor', reverse: 'possesses'}
    WHEN base IN $labels.modifier THEN {name: 'modifier', reverse: 'modifies'}
    WHEN base IN $labels.complement THEN {name: 'complement', reverse: 'complement of'}
  END AS names
  WHERE names IS NOT NULL
  WITH governor, carrier, governs, copula, below, names.name AS name, names.reverse AS reverse

  // Where `be` heads its clause, a subject and what is said of it both hang from it.
  WITH *, CASE WHEN governor.lemma IN $words.be AND name IN ['subject', 'complement'] THEN COLLECT {
    UNWIND [governor, carrier] AS verb
    MATCH (verb)-[link:GOVERNS]->(other)
    WHERE link.relation IN CASE name WHEN 'subject' THEN $labels.complement ELSE $labels.subject END
      AND (name = 'complement' OR other.pos <> 'VERB' OR link.relation <> 'xcomp')
    RETURN DISTINCT other
  } ELSE [] END AS equated
  CALL (governor, governs, copula, below, name, reverse, equated) {
    WITH * WHERE governs
    MATCH (below) (()-[next:GOVERNS]->() WHERE next.relation IN $labels.coordination){0,8} (partner)
    RETURN partner, name AS relation
    UNION ALL
    WITH * WHERE NOT governs
    RETURN governor AS partner, reverse AS relation
    UNION ALL
    WITH * WHERE NOT governs AND name = 'said of'
    RETURN copula AS partner, 'subject of' AS relation
    UNION ALL
    UNWIND CASE WHEN governs THEN [] ELSE equated END AS other
    MATCH (other) (()-[next:GOVERNS]->() WHERE next.relation IN $labels.coordination){0,8} (partner)
    RETURN partner, CASE name WHEN 'subject' THEN 'said to be' ELSE 'said of' END AS relation
  }

  RETURN DISTINCT partner, relation, NOT name IN ['modifier', 'possessor'] AND any(
    token IN [governor, carrier, below] + equated WHERE EXISTS {
      MATCH (token)-[link:GOVERNS]->(no)
      WITH token, no, split(link.relation, ':')[0] AS label, toLower(no.lemma) AS lemma
      // The CASE keeps the planner from trying the slow tests, for `not only`, on every word.
      WHERE CASE WHEN label IN $labels.negation OR lemma IN $words.neither
        OR replace(toLower(no.text), '’', "'") ENDS WITH "n't"
        OR label IN $labels.determiner AND lemma IN $words.no
        OR label IN $labels.coordinator AND lemma IN $words.nor AND no.index < token.index
        OR label IN $labels.adverb AND (lemma IN $words.not_ OR lemma IN $words.longer
          AND EXISTS { (no)-[:GOVERNS]->(before) WHERE before.lemma IN $words.no })
      THEN NOT EXISTS {
        (token)-[:GOVERNS]->(next {index: no.index + 1}) WHERE next.lemma IN $words.only
      } AND NOT EXISTS {
        (no)-[:GOVERNS]-(next {index: no.index + 1}) WHERE next.lemma IN $words.only
      } END
      RETURN no
    }) AS negated

  UNION

  WITH * WHERE NOT $of_verbs
  MATCH (last) (()-[link:GOVERNS]-(via) WHERE link.relation IN $labels.coordination){1,8} (partner)
  RETURN partner, 'and/or' AS relation, any(token IN via + last WHERE EXISTS {
    (token)-[:GOVERNS]->(no) WHERE toLower(no.lemma) IN $words.neither + $words.nor
  }) AS negated
}
WITH * WHERE NOT first.index <= partner.index <= last.index
  AND ($relation IS NULL OR relation = $relation AND negated = $negated)
WITH sentence, first, last, partner, relation, negated,
  head([(partner)-[:FORM_OF]->(word) | word.lemma]) AS graph_lemma
WHERE $of_verbs OR graph_lemma IS NOT NULL
  OR NOT partner.lemma IN $stop_words AND (partner.tag IN $labels.adjective_tags
    OR partner.pos IN ['AUX', 'VERB'] AND partner.lemma IN $words.be + $words.do_and_have)
RETURN sentence, first, last, sentence AS partner_sentence, partner,
  coalesce(graph_lemma, toLower(partner.lemma)) AS lemma, graph_lemma IS NOT NULL AS kept, relation, negated
