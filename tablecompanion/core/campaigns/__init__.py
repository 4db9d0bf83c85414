"""Carrying out a command on a campaign: its encounters, party, library and house rules."""
