// Each use of each of $terms in $documents (null for all): its sentence, first and last token.
// A term without `slots` is a word of the graphs, and its uses are the tokens of its `lemmas`.
// Any other is a run of tokens, each with one of its slot's `forms` and, if the slot has any,
// `lemmas`. Only sentences that can hold the term's own `lemmas`, its rarest word, are read.
// :param {corpus: 'demo', documents: null, terms: [{lemmas: ['kettle'], slots: []}, {lemmas: ['citric'], slots: [{forms: ['citric'], lemmas: []}, {forms: ['acid'], lemmas: []}]}]}
UNWIND range(0, size($terms) - 1) AS term
WITH term, $terms[term].lemmas AS lemmas, $terms[term].slots AS slots
CALL (lemmas, slots) {
  UNWIND CASE slots WHEN [] THEN lemmas ELSE [] END AS lemma
  MATCH (:Lemma {gowdb_key: $corpus + '/' + lemma})<-[:INSTANCE_OF]-(word)<-[:HAS_WORD]-(document)
  WHERE $documents IS NULL OR document.id IN $documents
  WITH document, word
  MATCH (word)<-[:FORM_OF]-(token)<-[:HAS_TOKEN]-(sentence)
  RETURN document, sentence, token AS first, token AS last
  UNION ALL
  UNWIND CASE slots WHEN [] THEN [] ELSE lemmas END AS lemma
  CALL (lemma) {
    MATCH (:Lemma {gowdb_key: $corpus + '/' + lemma})<-[:INSTANCE_OF]-(word)<-[:HAS_WORD]-(document)
    WHERE $documents IS NULL OR document.id IN $documents
    WITH document, word
    MATCH (word)<-[:FORM_OF]-()<-[:HAS_TOKEN]-(sentence)
    RETURN document, sentence
    UNION ALL
    MATCH (form:Form {gowdb_key: $corpus + '/' + toLower(lemma)})<-[:HAS_FORM]-(document)
    WHERE form.lemma = lemma AND ($documents IS NULL OR document.id IN $documents)
    WITH document
    MATCH (document)-[:HAS_SENTENCE]->(sentence)
    RETURN document, sentence
  }
  WITH slots, document, sentence, replace(toLower(sentence.text), '’', "'") AS text
  WHERE all(slot IN slots WHERE any(form IN slot.forms WHERE text CONTAINS form))
  WITH DISTINCT slots, document, sentence
  CALL (slots, sentence) {
    MATCH (sentence)-[:HAS_TOKEN]->(token)
    WITH token, replace(toLower(token.text), '’', "'") AS form
    WHERE any(slot IN slots WHERE form IN slot.forms)
    WITH token, form ORDER BY token.index
    RETURN collect(token) AS tokens, collect(form) AS forms
  }
  UNWIND range(0, size(tokens) - size(slots)) AS start
  WITH document, sentence, slots, forms[start..] AS forms, tokens[start..start + size(slots)] AS run
  WHERE run[-1].index - run[0].index = size(slots) - 1 AND all(i IN range(0, size(slots) - 1)
    WHERE forms[i] IN slots[i].forms AND (slots[i].lemmas = [] OR any(token IN [run[i]] WHERE
      coalesce(
        head([(token)-[:FORM_OF]->(word) | word.lemma]),
        CASE WHEN token.lemma = token.text AND token.lemma IN ['IT', 'US', 'WHO'] THEN token.lemma
          ELSE replace(toLower(token.lemma), '’', "'") END
      ) IN slots[i].lemmas)))
  RETURN document, sentence, run[0] AS first, run[-1] AS last
}
RETURN term, document, sentence, first, last
