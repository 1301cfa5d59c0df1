// The scored words or phrases themselves.
// Takes: scored, a list of {term, score}. Gives: term, score.
UNWIND scored AS entry
RETURN entry.term AS term, entry.score AS score
