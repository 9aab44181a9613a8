"""Written answers as sentences, words and sentence vectors."""
