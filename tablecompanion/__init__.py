"""Table Companion: a tabletop combat tracker that knows the rules."""

__version__ = "0.1.0"
