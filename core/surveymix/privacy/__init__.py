"""What must not be handed out: names, numbers and small groups."""
