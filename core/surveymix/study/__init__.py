"""The user's decisions, the stages computed from them, and their store."""
