"""Other readers of the answers: a colleague's sheet, a language model, and the user's own blind sample."""
