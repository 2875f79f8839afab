"""How often each action is drawn. One that does not apply to the window as it is returns False."""

ACTIONS = {}
_MOST_CURVES = 16


def often(weight):
    def add(action):
        ACTIONS[action] = weight
        return action

    return add


def is_full(user):
    """More curves would only slow the checks down."""
    return len(user.workspace.document.curves) > _MOST_CURVES
