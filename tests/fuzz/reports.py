"""What holds of every report, and when two say the same."""

import json
import math
import re

from rocviewer.analysis.cache import Results
from rocviewer.analysis.catalogue import report_sheets
from rocviewer.analysis.paper.table import paper_table
from rocviewer.document.project import save_project
from rocviewer.export.json import report_record
from rocviewer.export.text import text_report
from rocviewer.figures.panels import named_figures
from rocviewer.figures.views.catalogue import VIEWS
from rocviewer.figures.views.scene import Scene

_SHARE = re.compile(r"auc|average_precision|p|p_holm|p_chance|sensitivity|specificity|[pn]pv")


def strict_json(text):
    def refuse(constant):
        raise AssertionError(constant)

    return json.loads(text, parse_constant=refuse)


def leaves(tree, route=""):
    if isinstance(tree, dict | list) and tree:
        for step, inner in tree.items() if isinstance(tree, dict) else enumerate(tree):
            yield from leaves(inner, f"{route}/{step}")
    else:
        yield route, tree


def check_report(report):
    found = dict(leaves(report))
    for route, value in found.items():
        if isinstance(value, float):
            assert math.isfinite(value), route
            if _SHARE.fullmatch(route.rpartition("/")[2]):
                assert 0 <= value <= 1, route
            if route.endswith("_ci/0") and (high := found[f"{route[:-1]}1"]) is not None:
                assert value <= high, route


def assert_same_numbers(ours, theirs, passed_over="files"):
    def numbers(report):
        return {
            route: value
            for route, value in leaves(report)
            if isinstance(value, int | float) and not re.search(passed_over, route)
        }

    ours, theirs = numbers(ours), numbers(theirs)
    assert ours.keys() == theirs.keys(), ours.keys() ^ theirs.keys()
    for route, value in ours.items():
        assert math.isclose(value, theirs[route], rel_tol=1e-6, abs_tol=1e-9), (
            route,
            value,
            theirs[route],
        )


def use(document, path):
    """Saves it, and makes every table and view. Returns its report."""
    results = Results()
    save_project(document, path)
    if not document.graphed:
        return None
    report = report_record(results, document)
    assert list(text_report(results, document, report_sheets(results, document), False))
    paper_table(results, document)
    named_figures(results, document)
    for view in VIEWS.values():
        view.build(Scene(results, document))
    return report
