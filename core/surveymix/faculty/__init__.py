"""A whole faculty in one run: its courses and departments, their figures, and which courses stand out."""
