"""The look of a page. Qt reads Markdown, but gives it no room, no anchors and huge pictures."""

import math
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QImage,
    QPalette,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)

from rocviewer.gui.manual.pages import anchor

# Translucent grey suits both themes.
_SHADE, _RULE = QColor(128, 136, 148, 34), QColor(128, 136, 148, 110)
_LINE_HEIGHT = 116
_PER_CENT = QTextLength.Type.PercentageLength
_Property = QTextFormat.Property


def typeset(document: QTextDocument, palette: QPalette) -> None:
    batch = QTextCursor(document)
    batch.beginEditBlock()
    for block in _blocks(document):
        _set_block(block)
    for cursor, look in _runs(document):
        _set_run(cursor, look, palette)
    for frame in document.rootFrame().childFrames():
        if isinstance(frame, QTextTable):
            _set_table(frame)
    batch.endEditBlock()


def fit_pictures(document: QTextDocument, folder: Path, width: int, density: float) -> None:
    """Scales them here, since the document's own scaling makes their lettering ragged."""
    for cursor, look in _runs(document):
        if look.isImageFormat():
            picture = look.toImageFormat()
            image = QImage(str(folder / picture.name()))
            shown = min(width, image.width())
            smooth = Qt.TransformationMode.SmoothTransformation
            image = image.convertToFormat(QImage.Format.Format_RGB32)
            image = image.scaledToWidth(round(shown * density), smooth)
            image.setDevicePixelRatio(density)
            kind = QTextDocument.ResourceType.ImageResource
            document.addResource(kind, QUrl(picture.name()), image)
            picture.setWidth(shown)
            picture.setHeight(image.height() / density)
            cursor.setCharFormat(picture)


def headings(document: QTextDocument) -> dict[str, QTextBlock]:
    """By their anchors."""
    found = [block for block in _blocks(document) if block.blockFormat().headingLevel()]
    return {anchor(block.text()): block for block in reversed(found)}


def _blocks(document: QTextDocument) -> Iterator[QTextBlock]:
    block = document.begin()
    while block.isValid():
        yield block
        block = block.next()


def _runs(document: QTextDocument) -> list[tuple[QTextCursor, QTextCharFormat]]:
    """Each stretch of text that has one look, selected."""
    runs = []
    for block in _blocks(document):
        for stretch in block.textFormats():
            cursor = QTextCursor(document)
            cursor.setPosition(block.position() + stretch.start)
            cursor.setPosition(cursor.position() + stretch.length, QTextCursor.MoveMode.KeepAnchor)
            runs.append((cursor, QTextCharFormat(stretch.format)))
    return runs


def _is_code(block: QTextBlock) -> bool:
    return block.isValid() and block.blockFormat().hasProperty(_Property.BlockCodeLanguage)


def _set_block(block: QTextBlock) -> None:
    cursor, look = QTextCursor(block), block.blockFormat()
    if _is_code(block):
        above, below = (0 if _is_code(one) else 10 for one in (block.previous(), block.next()))
        look.setBackground(_SHADE)
        look.setNonBreakableLines(False)
        look.setTextIndent(8)
    elif cursor.currentTable():
        above = below = 0
    elif level := look.headingLevel():
        above, below = {1: 0, 2: 24}.get(level, 18), 8
    else:
        above = below = 5 if block.textList() else 9
        if "\N{OBJECT REPLACEMENT CHARACTER}" not in block.text():
            look.setLineHeight(
                _LINE_HEIGHT, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value
            )
    look.setTopMargin(above)
    look.setBottomMargin(below)
    cursor.setBlockFormat(look)


def _set_run(cursor: QTextCursor, look: QTextCharFormat, palette: QPalette) -> None:
    if look.isAnchor():
        look.setForeground(palette.link())
        look.setFontUnderline(True)
    if look.fontFixedPitch() or _is_code(cursor.block()):
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        look.setFontFamilies(["Consolas", "Menlo", "DejaVu Sans Mono", fixed])
        look.clearProperty(_Property.FontPointSize)
        look.clearProperty(_Property.FontPixelSize)
        if not _is_code(cursor.block()):
            look.setBackground(_SHADE)
    cursor.setCharFormat(look)


def _room_needed(table: QTextTable, column: int) -> float:
    """In letters. Qt would give a column of single words as much room as one of sentences."""
    cells = (table.cellAt(row, column) for row in range(table.rows()))
    texts = [cell.firstCursorPosition().block().text() for cell in cells]
    word = max(len(one) for text in texts for one in text.split(" "))
    return 4 + word + math.pow(max(map(len, texts)) - word, 0.75)


def _set_table(table: QTextTable) -> None:
    look = table.format()
    look.setWidth(QTextLength(_PER_CENT, 100))
    needs = [_room_needed(table, column) for column in range(table.columns())]
    look.setColumnWidthConstraints(
        [QTextLength(_PER_CENT, 100 * one / sum(needs)) for one in needs]
    )
    look.setBorder(0)
    look.setBorderCollapse(True)
    look.setCellSpacing(0)
    look.setCellPadding(6)
    look.setTopMargin(6)
    look.setBottomMargin(10)
    table.setFormat(look)
    for row in range(table.rows()):
        for column in range(table.columns()):
            cell = table.cellAt(row, column)
            edged = cell.format().toTableCellFormat()
            edged.setBottomBorder(1)
            edged.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            edged.setBottomBorderBrush(_RULE)
            if row == 0:
                edged.setBackground(_SHADE)
                edged.setFontWeight(QFont.Weight.Bold)
            cell.setFormat(edged)
