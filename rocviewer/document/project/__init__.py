"""Project files: a zip of versioned JSON and plain arrays. See docs/project-format.md."""

from rocviewer.document.project.file import SUFFIX, is_project, open_project, save_project

__all__ = ["SUFFIX", "is_project", "open_project", "save_project"]
