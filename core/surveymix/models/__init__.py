"""Matrices to memberships: EM and the methods built on it, and their baselines."""
