import csv
import io
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from studio.foundation.errors import StudioError
from studio.foundation.tables import read_table

CELLS = st.text('ab é,;\t"\n=', min_size=1, max_size=6).map(lambda text: f"x{text}x")


@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_what_the_csv_module_writes_is_read_back(rows, delimiter):
    csv.writer(file := io.StringIO(), delimiter=delimiter).writerows([("A", "B"), *rows])
    Path("a.csv").write_bytes(file.getvalue().encode())
    assert [tuple(row.cells.values()) for row in read_table(Path("a.csv"))] == rows


@given(st.text('a1,;"\r\n[]{}: \0sep=', max_size=30), st.sampled_from(["a.csv", "a.json"]))
def test_any_text_gives_rows_or_a_message(text, name):
    Path(name).write_bytes(text.encode())
    try:
        outcome = all(isinstance(row.cells, dict) for row in read_table(Path(name)))
    except StudioError as error:
        outcome = name in str(error)
    assert outcome
