"""JSON, as one document or as one object a line."""
