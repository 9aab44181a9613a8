"""Numbers put into words: findings, names and quotes."""
