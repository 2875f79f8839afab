"""What project.json holds in today's version of the format, with a file for each area.

To save a new field of a record, add it with a default to the struct that `stores` that record.
Older projects get the default. docs/project-format.md has the other kinds of change.
"""
