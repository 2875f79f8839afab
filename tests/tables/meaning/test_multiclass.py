import pytest

from tests.tables.samples import names


def table(columns, classes=("dog", "cat", "owl", "cat")):
    rows = (f"{name}{f',0.{at}' * len(columns)}\n" for at, name in enumerate(classes, 1))
    return f"truth,{','.join(columns)}\n" + "".join(rows)


@pytest.mark.parametrize("form", ["{}", "p_{}", ".pred_{}", "P({})", "{}_prob", "y_score_{}"])
def test_classes_find_their_columns_by_name(read, form):
    columns = [form.format(name) for name in ("owl", "Dog", "cat")]
    dataset = read(table(["age", *columns]))
    assert names(dataset) == columns
    assert (dataset.classes.names, dataset.classes.codes.tolist()) == (
        ("owl", "dog", "cat"),
        [1, 2, 0, 2],
    )


def test_numbered_classes(read):
    assert read(table(["p10", "p2", "p1"], ("1", "2", "10"))).classes.codes.tolist() == [2, 1, 0]


def test_position_says_nothing(refused, read):
    refused(table("abc"), "--class-score")
    pairs = (("cat", "c"), ("owl", "a"), ("dog", "b"))
    assert names(read(table("abc"), class_scores=pairs)) == ["c", "a", "b"]


def test_a_class_with_no_column_is_asked_and_then_named(refused, read):
    text = table(["p_cat", "p_dog"])
    refused(text, "owl")
    dataset = read(text, class_scores=(("cat", "p_cat"), ("dog", "p_dog")))
    assert dataset.classes.names == ("cat", "dog", "owl")
    assert "owl" in dataset.notices[0]


def test_a_class_with_no_rows_is_named(read):
    dataset = read(table(["p_cat", "p_eel", "p_dog", "p_owl"]))
    assert dataset.classes.names == ("cat", "eel", "dog", "owl")
    assert "eel" in dataset.notices[0]


def test_two_classes_cannot_share_a_column(refused):
    refused(table("abc"), "of its own", class_scores=(("cat", "a"), ("dog", "a")))


def test_a_class_whose_rows_have_no_score_is_refused(refused):
    refused("y,a,b,c\na,1,2,3\nb,1,,3\nc,1,2,3\n", 'class "b"', softmax=False)
