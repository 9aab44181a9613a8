"""Clusters in words: what sets each apart, a name for it, and quotes from its members."""
