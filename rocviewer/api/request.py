"""What a command or a call was given. It is quick to import, so that reading can start early."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from rocviewer.document.document import Document
from rocviewer.document.project import is_project
from rocviewer.errors import InputError
from rocviewer.option import Given
from rocviewer.tables.interpret.plan import is_ordinal
from rocviewer.tables.opened import Opened, sources_of
from rocviewer.tables.options import recipes
from rocviewer.tables.recipe import Recipe

IN_MEMORY = "data"
"""The name of a table that has no file."""


class Request(Struct, frozen=True):
    files: Sequence[str]
    given: Given
    table: object = None
    """A data frame or a dict of columns, in place of files."""

    @property
    def projects(self) -> list[Path]:
        return list(filter(is_project, map(Path, self.files)))

    def recipes(self) -> list[Recipe]:
        files = [file for file in self.files if not is_project(file)]
        wanted = recipes(files if self.table is None else [IN_MEMORY], self.given)
        if not wanted and self.projects and recipes([""], self.given) != [Recipe("")]:
            cause = (
                "a project's columns already have their roles, so options for reading do not apply"
            )
            raise InputError(self.projects[0].name, cause, "Give them with the data file instead.")
        return [
            _with_markers(recipe, self.given, None if place else self.table)
            for place, recipe in enumerate(wanted)
        ]

    def protected(self, document: Document) -> list[Path]:
        """The files that no output may replace."""
        return [*document.source_paths, *map(Path, self.files)]


def _with_markers(recipe: Recipe, given: Given, frame: object) -> Recipe:
    """The columns to combine are scores too, but for those of words."""
    if "combine" not in given:
        return recipe
    table, _ = Opened(recipe, sources_of(recipe, frame), frame).cases()
    columns = map(table.find, given["combine"])
    names = [one.name for one in columns if one.kind != "text" or is_ordinal(one, recipe.roles)]
    return replace(recipe, roles=replace(recipe.roles, scores=(*names, *recipe.roles.scores)))
