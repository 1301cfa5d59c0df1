// The first $top uses in the order of the text, each as its sentence and its offsets there.
WITH document.id AS id, sentence.index AS index, sentence, start, end
ORDER BY id, index, start LIMIT $top
RETURN id AS document, index AS sentence, sentence.text AS text, start, end
