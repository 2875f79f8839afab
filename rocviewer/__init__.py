"""ROC Viewer: compare ROC curves by eye and by test."""

__version__ = "1.1.0"
