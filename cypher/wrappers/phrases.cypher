// Score each phrase by its words: their sum over its length + 1.
WITH document, collect([term.lemma, score]) AS scored
MATCH (document)-[:HAS_PHRASE]->(phrase)
WITH document, phrase, scored, split(phrase.lemma, ' ') AS lemmas
WITH document, phrase AS term,
  reduce(sum = 0.0, l IN lemmas | sum + [p IN scored WHERE p[0] = l | p[1]][0]) / (size(lemmas) + 1) AS score
RETURN document, term, score
