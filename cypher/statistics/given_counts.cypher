// Counts that were made elsewhere, in the shape that the statistics take.
// :param {counts: [{lemma: 'citric acid', uses: [[0, 2]]}]}
UNWIND $counts AS row
RETURN row.lemma AS lemma, row.uses AS uses
