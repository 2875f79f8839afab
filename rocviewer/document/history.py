"""Undo and redo: a list of documents, which share their arrays."""

from collections.abc import Hashable

from msgspec import Struct

from rocviewer.document.document import Document

DEPTH = 200


class _Step(Struct, frozen=True):
    label: str
    document: Document


class History:
    def __init__(self, document: Document) -> None:
        self._steps = [_Step("", document)]
        self._now = 0
        self._gesture: Hashable | None = None

    @property
    def document(self) -> Document:
        return self._steps[self._now].document

    @property
    def undo_label(self) -> str | None:
        return self._steps[self._now].label if self._now else None

    @property
    def redo_label(self) -> str | None:
        return self._steps[self._now + 1].label if self._now + 1 < len(self._steps) else None

    def record(self, label: str, document: Document, gesture: Hashable | None = None) -> None:
        """Edits in a row with one `gesture`, such as the frames of a drag, make one step."""
        if document == self.document:
            return
        if gesture is None or gesture != self._gesture:
            self._now += 1
        self._gesture = gesture
        self._steps[self._now :] = [_Step(label, document)]
        if len(self._steps) > DEPTH + 1:
            del self._steps[0]
            self._now -= 1

    def end_gesture(self) -> None:
        self._gesture = None

    def undo(self) -> None:
        self.end_gesture()
        self._now = max(self._now - 1, 0)

    def redo(self) -> None:
        self.end_gesture()
        self._now = min(self._now + 1, len(self._steps) - 1)
