"""Screens and seats in a browser, on the table's own network. Nothing here is imported until the GM shares."""
