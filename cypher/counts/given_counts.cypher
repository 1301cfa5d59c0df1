// Counts of phrases or lists that terms/term_counts.cypher has already made, one corpus at a time.
// Gives the same as word_counts.cypher.
UNWIND $given AS phrase
RETURN phrase.lemma AS lemma, phrase.places AS places, phrase.counts AS counts
