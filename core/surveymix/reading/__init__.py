"""Bytes to a table, and the table's columns to questions with roles."""
