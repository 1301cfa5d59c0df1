// The first $top uses in the order of the text, each as its sentence and its offsets there.
WITH document.id AS id, sentence.index AS index, sentence, first, last
ORDER BY id, index, first.index LIMIT $top
RETURN id AS document, index AS sentence, sentence.text AS text, first.start AS start,
  last.start + size(last.text) AS end
