"""Table Companion: a tabletop combat tracker that knows the rules."""
