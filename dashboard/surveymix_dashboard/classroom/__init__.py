"""The Classroom lesson as slides that play in the browser."""
