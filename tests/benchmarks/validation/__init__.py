"""The simulations behind docs/validation.md."""
