import pytest

from rocviewer.tables.decisions import Question


def table(*days):
    return "label;x;date\n" + "".join(f"{at % 2};{at};{day}\n" for at, day in enumerate(days))


@pytest.mark.parametrize(
    "days",
    [
        ("2026-02-03", "2026-11-25"),
        ("2026/2/3", "2026.11.25"),
        ("2026-02-03T23:59:59+05:30", "2026-11-25 00:00:01.5Z"),
        ("03/02/2026", "25/11/2026"),
        ("2/3/26 4:05 PM", "11/25/26 9:00 AM"),
        ("03.02.2026", "25.11.2026"),
        ("3 Feb 2026", "25-NOV-26"),
        ("February 3rd, 2026", "Wed, 25 Nov 2026 10:00:00 GMT"),
        ("03FEB2026", "25nov2026"),
        ("20260203", "20261125"),
        ("46056.75", "46351"),
        ("1770120000", "1795608000"),
        ("1770120000000", "1795608000000"),
    ],
)
def test_spellings(read, days):
    dataset = read(table(*days, ""), time="date")
    assert dataset.days.astype(str).tolist() == ["2026-02-03", "2026-11-25", "NaT"]
    assert dataset.batches is None


def test_months(read):
    days = read(table("2026-02", "Nov 2026", "Q4 2025", "2026Q2"), time="date").days
    assert days.astype(str).tolist() == ["2026-02-01", "2026-11-01", "2025-10-01", "2026-04-01"]


def test_day_and_month_that_could_be_swapped_are_asked(refused, read):
    text = table("01/01/2026", "03/02/2026")
    question = refused(text, "line 3", "--day-first", time="date")
    assert isinstance(question, Question) and question.topic == "dates"
    assert str(read(text, time="date", day_first=True).days[1]) == "2026-02-03"
    assert str(read(text, time="date", day_first=False).days[1]) == "2026-03-02"


@pytest.mark.parametrize(
    "days",
    [
        ("2026-02-03", "2026-02-04", "2026-02-30"),
        ("25/01/26", "26/01/26", "01/27/26"),
        ("Jan-24", "Feb-24", "later"),
    ],
)
def test_a_date_unlike_the_rest_is_refused(refused, days):
    refused(table(*days), "line 4", days[-1], time="date")


@pytest.mark.parametrize(
    "batches", [("run 10", "run 9"), ("10", "9"), ("2026", "2025"), ("April", "Jan")]
)
def test_batches(read, batches):
    dataset = read(table(*batches), time="date")
    assert (dataset.batches.names, dataset.batches.codes.tolist()) == (batches[::-1], [1, 0])
    assert dataset.days is None


@pytest.mark.parametrize(
    ("cells", "days"),
    [
        (("Jan-24", "Feb-24", "Dec-23"), ["2024-01-01", "2024-02-01", "2023-12-01"]),
        (("Jan 99", "Feb 05"), ["1999-01-01", "2005-02-01"]),
        (("20240105T1200", "20231231T235959Z"), ["2024-01-05", "2023-12-31"]),
        (("20240105_1200", "2024-02-01T09"), ["2024-01-05", "2024-02-01"]),
        (("99-01-15", "99-02-20"), ["1999-01-15", "1999-02-20"]),
        (("15/01/26", "20/02/26"), ["2026-01-15", "2026-02-20"]),
    ],
)
def test_short_spellings(read, cells, days):
    assert read(table(*cells), time="date").days.astype(str).tolist() == days


@pytest.mark.parametrize(
    "order", [("5 Jan", "12 Jan", "2 Feb"), ("20-Dec", "05-Jan"), ("Mar 3rd", "Apr 1st")]
)
def test_days_with_no_year_are_batches_in_calendar_order(read, order):
    assert read(table(*order[::-1]), time="date").batches.names == order


@pytest.mark.parametrize("mark", "-/.")
def test_a_short_year_that_could_be_first_is_asked(refused, read, mark):
    text = table("24-01-15".replace("-", mark), "24-02-20".replace("-", mark))
    assert refused(text, "--year-first", "--day-first", time="date").topic == "dates"
    assert str(read(text, time="date", year_first=True).days[1]) == "2024-02-20"
    assert str(read(text, time="date", day_first=True).days[1]) == "2020-02-24"


def test_a_number_that_could_be_a_day_or_a_year_is_asked(refused, read):
    text = table("Jan-12", "Feb-05")
    refused(text, "--year-last", "--month-first", time="date")
    assert str(read(text, time="date", year_first=False).days[1]) == "2005-02-01"
    assert read(text, time="date", day_first=False).batches.names == ("Jan-12", "Feb-05")
