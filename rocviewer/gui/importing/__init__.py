"""From files to datasets in the window, by way of the import dialog where they need it."""
