"""The types: what is stored, what a pack can say, and what can be asked."""
