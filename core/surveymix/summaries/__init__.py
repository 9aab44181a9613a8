"""What marks a cluster, and search."""
