"""Questions to the matrices G (choices) and H (words)."""
