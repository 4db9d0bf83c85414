"""The forms and windows that open over the fight."""
