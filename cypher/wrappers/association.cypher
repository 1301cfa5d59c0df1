// How strongly each partner goes with a term that has $uses uses in $length tokens.
// logDice = 14 + log2(2 fxy / (fx + fy)), and MI = log2(fxy N / (fx fy)).
RETURN relation, negated, lemma, count,
  round(14 + log(2.0 * count / ($uses + frequency)) / log(2), 9) AS log_dice,
  round(log(1.0 * count * $length / $uses / frequency) / log(2), 9) AS mi, frequency, documents
