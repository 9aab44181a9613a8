"""Finding responses by their words."""
