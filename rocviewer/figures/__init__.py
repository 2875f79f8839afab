"""What each view draws, as plain data."""
