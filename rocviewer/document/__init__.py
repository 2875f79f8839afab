"""The user's data and choices as an immutable value, and the edits to it."""
