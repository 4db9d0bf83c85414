"""Qt item models over the session. They hold no rules."""
