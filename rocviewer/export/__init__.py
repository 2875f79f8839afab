"""Figure, table and report files."""
