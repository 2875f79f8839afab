"""Icons, examples and, in a wheel, the manual."""
