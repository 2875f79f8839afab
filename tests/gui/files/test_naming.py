import pytest

from rocviewer.analysis.cache import Results
from rocviewer.analysis.comparing.comparisons import comparisons
from rocviewer.gui.files.projects import Projects

ROWS = ["Ann,1,0.9\n", "Bob,0,0.8\n", "Cem,1,0.7\n", "Dee,0,0.2\n", "Eve,0,0.75\n"]
HEADER = "id,label,score\n"


@pytest.fixture
def projects(desk):
    desk.load(text=HEADER + "".join(ROWS))
    return Projects(desk.workspace, desk)


def save(desk, projects, answer=None):
    """Whether the file has the names."""
    projects.save_to(desk.folder / "study.rocproj")
    if answer:
        assert "names of the cases (“id”)" in desk.answer(answer)
    desk.settle()
    assert desk.shown() is None and not desk.workspace.modified
    return b"Ann" in (desk.folder / "study.rocproj").read_bytes()


def reopen(desk, projects):
    projects.open(desk.folder / "study.rocproj")
    desk.settle()


@pytest.mark.parametrize(("answer", "kept"), [("Leave them out", False), ("Keep the names", True)])
def test_only_the_first_save_asks(desk, projects, answer, kept):
    assert save(desk, projects, answer) == kept == save(desk, projects)
    reopen(desk, projects)
    assert save(desk, projects) == kept == desk.workspace.document.keep_names


def test_cancel_saves_nothing(desk, projects):
    projects.save_to(desk.folder / "study.rocproj")
    desk.answer("Cancel")
    desk.settle()
    assert not (desk.folder / "study.rocproj").exists()


def test_the_choice_can_be_changed_either_way(desk, projects):
    save(desk, projects, "Keep the names")
    for kept in (False, True):
        reopen(desk, projects)
        projects.naming.toggle()
        desk.settle()
        assert save(desk, projects) == kept


def test_names_that_cannot_be_had_back_are_reported(desk, projects):
    save(desk, projects, "Leave them out")
    reopen(desk, projects)
    (desk.folder / "data.csv").unlink()
    projects.naming.toggle()
    desk.settle()
    assert "cannot be read again" in desk.complaints[0]


def test_a_file_that_joins_a_project_without_names_pairs_by_name(desk, projects):
    save(desk, projects, "Leave them out")
    reopen(desk, projects)
    desk.load("more.csv", HEADER + "".join(reversed(ROWS)))
    desk.settle()
    assert comparisons(Results(), desk.workspace.document).pairs[0].outcome.paired
    assert not save(desk, projects)
    desk.workspace.undo()
    assert desk.names == ["data.csv"]
