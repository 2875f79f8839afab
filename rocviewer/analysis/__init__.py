"""Cached results about a document, for the window and the command line alike."""
