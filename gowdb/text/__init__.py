"""Plain data and rules of text that every layer shares: records, sentences, trees, spelling."""
