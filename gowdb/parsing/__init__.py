"""Text to sentences, tokens and trees. spaCy and benepar are imported only in this package."""
