"""From a table's columns to questions with roles and scales."""
