"""What follows from an encounter as it stands. Nothing here changes one."""
