// The $top terms that each part uses more than the other documents do. The document in place i
// has $lengths[i] tokens and is in the parts $parts[i]; part p has $sizes[p] of the $length tokens.
// With a uses in the part's c tokens, and b in the other d:
//   G2 = 2 (a ln(a / E1) + b ln(b / E2)), E1 = c (a + b) / (c + d), E2 = d (a + b) / (c + d)
//   log ratio = log2((a / c) / (b / d)), a count of zero being 0.5
//   simple maths = (a per million + 1) / (b per million + 1)
//   DP = half the sum, over the part's documents, of |share of the uses - share of the tokens|
// Lopsided terms come last, and with a ratio as the $measure so do those with G2 under 10.83.
WITH lemma, uses, reduce(total = 0, use IN uses | total + use[1]) AS total
WHERE total >= $min_count
CALL (uses, total) {
  UNWIND uses AS use
  UNWIND $parts[use[0]] AS part
  WITH part, sum(use[1]) AS a, collect(use) AS own
  WITH part, a, own, total - a AS b, toFloat($sizes[part]) AS c, toFloat($length - $sizes[part]) AS d
  WHERE a >= $min_count AND a * d > b * c
  RETURN part, a, b, c, d, own
}
WITH part, lemma, a, b, c, d, own,
  2 * (a * log(a * (c + d) / c / (a + b))
    + CASE b WHEN 0 THEN 0 ELSE b * log(b * (c + d) / d / (a + b)) END) AS g2,
  log(a / c / (CASE b WHEN 0 THEN 0.5 ELSE b END / d)) / log(2) AS log_ratio,
  (1e6 * a / c + 1) / (1e6 * b / d + 1) AS simple_maths,
  any(use IN own WHERE 2 * use[1] > a AND 1.0 * use[1] / a - $lengths[use[0]] / c > 0.25) AS lopsided
WITH part, collect([
  lopsided, $measure <> 'g2' AND g2 < 10.83,
  -round(CASE $measure WHEN 'g2' THEN g2 WHEN 'log-ratio' THEN log_ratio ELSE simple_maths END, 9),
  lemma, a, b, g2, log_ratio, simple_maths, own, c
]) AS rows ORDER BY part
CALL (rows) {
  UNWIND rows AS row
  RETURN row ORDER BY row[0], row[1], row[2], row[3] LIMIT $top
}
RETURN part, row[3] AS lemma, row[4] AS count, row[5] AS other_count, round(row[6], 9) AS g2,
  round(row[7], 9) AS log_ratio, round(row[8], 9) AS simple_maths, size(row[9]) AS documents,
  round(reduce(dp = 0.0, use IN row[9] | dp + CASE
    WHEN 1.0 * use[1] / row[4] > $lengths[use[0]] / row[10]
    THEN 1.0 * use[1] / row[4] - $lengths[use[0]] / row[10] ELSE 0 END), 9) AS dp,
  row[0] AS lopsided, [part] + row[..4] AS sort_key
