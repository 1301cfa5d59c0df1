// A term is lopsided if one document has over half of its occurrences, and that share exceeds the
// document's share of the tokens by more than 0.25.
// Takes: its $count in $tokens; documents, a list of {count, tokens}. Gives: lopsided.
RETURN any(document IN documents WHERE 2 * document.count > $count
  AND 1.0 * document.count / $count - document.tokens / $tokens > 0.25) AS lopsided
