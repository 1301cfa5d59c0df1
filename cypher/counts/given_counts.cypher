// Counts of phrases that terms/frequencies.cypher has already made, one corpus at a time.
// Gives the same as word_counts.cypher.
UNWIND $given AS phrase
RETURN phrase.lemma AS lemma, phrase.places AS places, phrase.counts AS counts
