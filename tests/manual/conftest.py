from tests.gui.window.conftest import new_user, user  # noqa: F401
