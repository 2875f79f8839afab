"""The parts of the main window. They talk to the workspace, never to each other."""
