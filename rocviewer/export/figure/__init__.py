"""Figure files, drawn with matplotlib."""

from rocviewer.runtime import prevent_loader_deadlock

prevent_loader_deadlock()
