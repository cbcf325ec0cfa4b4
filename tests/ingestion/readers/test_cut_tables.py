import pytest

from corpus.model.errors import InputError
from ingestion.readers.sheets.delimited import read_csv

PLAIN = "USD millions,2024,2023\nRevenue,4812,4377\nNet income,721,656"
QUOTED = 'USD millions,2024,2023\nNet income,721,656\nRevenue,"4,812","4,377"'
GROWTH = "USD millions,2024,2023,Change\nRevenue,4812,4377,10\nNet income,721,656,10"


@pytest.mark.parametrize("text", [PLAIN[:-1], PLAIN[:-2], QUOTED[:-2], QUOTED[:-5]])
def test_a_table_cut_off_in_its_last_cell_is_refused(text):
    with pytest.raises(InputError, match="cut off in line 3"):
        read_csv(text)


@pytest.mark.parametrize("text", [PLAIN, QUOTED, GROWTH])
def test_a_whole_table_needs_no_last_line_break(text):
    assert read_csv(text) == read_csv(f"{text}\n")
