"""Arrays in, frozen records out; one concept a file."""
