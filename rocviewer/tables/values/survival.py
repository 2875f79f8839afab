"""How columns of follow-up times and of events are named."""

import re

_SPAN = r"time|days?|weeks?|months?|mos?|years?|yrs?|duration|t|t2e"
_ENDPOINT = r"os|pfs|dfs|rfs|dss|efs|dmfs|surv|survival|follow ?up|fu|fup|tte|ttp"
_FOLLOW_UP = re.compile(
    rf"(?:.* )?(?:(?:{_ENDPOINT}) ?(?:{_SPAN})(?: .*)?|(?:{_SPAN}) ?(?:{_ENDPOINT})|follow ?up|tte)"
    r"|(?:time|days|months|years) ?to ?(?:event|death|relapse|recurrence|progression|last.*)"
    r"|lenfol|stime|ftime"
)
_DURATION = re.compile(
    rf"(?:.* )?(?:{_SPAN}|{_ENDPOINT}|aval|tenure)(?: .*)?|(?:[a-z]|obs|event|death)time"
)
_CENSORING = re.compile(r".*(?:cens|cnsr|alive|surviv(?:ed|or)).*")
_EVENT = re.compile(
    r"(?:.* )?(?:status|events?|death|dead|died|deceased|relapsed?|recurrence|progression|failure|"
    rf"outcome|mortality|churn|delta|fustat|fstat|e|{_ENDPOINT})(?: .*)?"
)
MOST_KINDS_OF_EVENT = 5


def says_follow_up(name: str) -> bool:
    """Whatever the other columns are called."""
    return bool(_FOLLOW_UP.fullmatch(_spaced(name)))


def may_name_duration(name: str) -> bool:
    spaced = _spaced(name)
    return "age" not in spaced.split() and bool(_DURATION.fullmatch(spaced) or says_follow_up(name))


def may_name_event(name: str) -> bool:
    return bool(_EVENT.fullmatch(_spaced(name)) or marks_censoring(name))


def marks_censoring(name: str) -> bool:
    """In such a column 1 is as often the lack of an event as the event."""
    return bool(_CENSORING.fullmatch(_spaced(name)))


def _spaced(name: str) -> str:
    return " ".join(re.findall(r"[a-z0-9]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()))
