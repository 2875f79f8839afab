"""The tables of a document. catalogue.py lists them, and gathers those of a report."""
