"""The command line: arguments become a document, then a report, a figure or a window."""
