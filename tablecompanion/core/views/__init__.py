"""What each screen is told."""
