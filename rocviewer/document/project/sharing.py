"""What a dataset leaves behind when it goes into a file that others may get."""

import re
from collections.abc import Callable, Collection
from os.path import normpath, realpath, relpath
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from rocviewer.document.project.faults import require
from rocviewer.tables.dataset import Dataset, Points

# Under these, merely looking at a name makes some systems contact the host that it spells.
_AUTOMOUNTS = {"net", "afs", "network", "smb"}
_ON_A_DRIVE = re.compile("[A-Za-z]:/")
# Stands for a server's share. Opening a project never contacts a server that the project names.
_OTHER_COMPUTER = "(another computer)"


def shareable(data: Dataset | Points, used: Collection[int], folder: Path) -> Dataset | Points:
    """Without the scores that no curve uses, the pasted text, or the user's name in paths.

    A dropped score keeps its name and place, so that Reload knows that its curve was removed.
    The scores of a multiclass model stay together, since its averages need them all.
    """
    if isinstance(data, Dataset) and data.classes is None:
        scores = (
            score if index in used else replace(score, values=np.empty(0))
            for index, score in enumerate(data.scores)
        )
        data = replace(data, scores=tuple(scores))
    if data.recipe.pasted is not None:
        data = replace(data, recipe=replace(data.recipe, pasted=""))
    return with_paths(data, lambda path: _relative(path, folder))


def located(data: Dataset | Points, folder: Path) -> Dataset | Points:
    """With absolute paths again, for a project in `folder`."""
    return with_paths(data, lambda path: absolute_path(path, folder))


def with_paths(data: Dataset | Points, convert: Callable[[str], str]) -> Dataset | Points:
    recipe = data.recipe
    recipe = replace(
        recipe,
        file=convert(recipe.file) if recipe.pasted is None else recipe.file,
        negative_file=recipe.negative_file and convert(recipe.negative_file),
        labels_file=recipe.labels_file and convert(recipe.labels_file),
        positive_list=recipe.positive_list and convert(recipe.positive_list),
    )
    files = tuple(replace(file, path=convert(file.path)) for file in data.files)
    return replace(data, recipe=recipe, files=files)


def _relative(path: str, folder: Path) -> str:
    # The file itself may be a link, such as latest.csv, that Reload should follow afresh.
    file, home = Path(realpath(Path(path).parent)) / Path(path).name, Path.home().resolve()
    if file.is_relative_to(home) and not folder.is_relative_to(home):
        return f"~/{file.relative_to(home).as_posix()}"
    if file.anchor != folder.anchor:
        # A mapped drive resolves to its server, so the letter is taken from the path as given.
        lettered = filter(_ON_A_DRIVE.match, (Path(path).as_posix(), file.as_posix()))
        return next(lettered, f"{_OTHER_COMPUTER}/{file.name}")
    relative = Path(relpath(file, folder)).as_posix()
    return f"./{relative}" if relative.startswith("~") else relative


def absolute_path(stored: str, folder: Path) -> str:
    """Joined as text, so that nothing stored can name a server."""
    require("\0" not in stored, "a path holds a null character")
    if folder.drive and _ON_A_DRIVE.match(stored):
        return normpath(stored)
    if stored.startswith("~/"):
        folder, stored = Path.home().resolve(), stored[2:]
    file = Path(normpath(f"{folder / '_'}/../{stored}"))
    elsewhere = file.parts[:2] != folder.parts[:2]
    if elsewhere and _AUTOMOUNTS.intersection(part.lower() for part in file.parts):
        return str(folder / file.name.replace(":", "_"))
    return str(file)
