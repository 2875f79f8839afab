"""An LZW-compressed TIFF file, a strip at a time, since Pillow holds the GIL to compress one."""

import io
from itertools import accumulate
from typing import BinaryIO

from PIL import Image
from PIL import TiffImagePlugin as tiff

from rocviewer.progress import Progress

_STRIP_PIXELS = 500_000


def write_tiff(image: Image.Image, file: BinaryIO, dpi: int, progress: Progress) -> None:
    width, height = image.size
    rows, strips = min(max(_STRIP_PIXELS // width, 1), height), []
    for top in range(0, height, rows):
        progress(top / height)
        strip, tags = _compressed(image.crop((0, top, width, min(top + rows, height))), dpi)
        strips.append(strip)
    sizes = tuple(map(len, strips))
    directory = tiff.ImageFileDirectory_v2()
    directory.update(tags)
    directory[tiff.IMAGELENGTH], directory[tiff.ROWSPERSTRIP] = height, rows
    directory[tiff.STRIPBYTECOUNTS] = sizes
    # Pillow counts these from the end of the directory.
    directory[tiff.STRIPOFFSETS] = 0, *accumulate(sizes[:-1])
    directory.save(file)
    file.writelines(strips)


def _compressed(image: Image.Image, dpi: int) -> tuple[bytes, tiff.ImageFileDirectory_v2]:
    """The one strip of a file of its own, and that file's tags."""
    file = io.BytesIO()
    image.save(file, "tiff", dpi=(dpi, dpi), compression="tiff_lzw", strip_size=1 << 30)
    file.seek(0)
    tags = tiff.TiffImageFile(file).tag_v2
    (start,), (size,) = tags[tiff.STRIPOFFSETS], tags[tiff.STRIPBYTECOUNTS]
    return file.getvalue()[start : start + size], tags
