"""What the random user can do. Importing a module enters its actions."""

from tests.wear.actions import analyses, files, lists, plot, tables, window  # noqa: F401
