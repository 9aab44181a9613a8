"""What people said: sentences sorted into themes, each with its tone."""
