"""What a report can say, as typed records: the choice of what is notable, and the privacy pass."""
