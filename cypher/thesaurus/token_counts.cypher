// The tokens of some documents, counted by spelling, lemma and part of speech, as they were parsed.
// :param {corpus: 'demo', documents: ['kettle.txt']}
UNWIND $documents AS id
MATCH (:Document {gowdb_key: $corpus + '/' + id})-[:HAS_SENTENCE]->()-[:HAS_TOKEN]->(token)
WHERE token.pos <> 'PUNCT' AND token.tag <> 'BOILERPLATE'
RETURN token.text AS text, token.lemma AS lemma, token.pos AS pos, count(*) AS count
