"""Workbooks from the command line."""

import json

from openpyxl import load_workbook

MODEL = "build me a three statement model for Gullwhistle"


def test_a_model_is_saved_here_named_in_the_json_and_replaces_nothing(stocked, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first, second = (json.loads(stocked("ask", "--json", MODEL).out)["file"] for _ in range(2))
    assert second["name"] == first["name"].replace(".xlsx", "-2.xlsx")
    assert second["path"] == str(tmp_path / second["name"])
    assert "Income statement" in load_workbook(first["path"]).sheetnames


def test_any_reply_is_saved_on_request(stocked, tmp_path):
    run = stocked("ask", "--xlsx", tmp_path / "sales.xlsx", "Gullwhistle revenue")
    assert f"Saved as {tmp_path / 'sales.xlsx'}" in run.out
    assert load_workbook(tmp_path / "sales.xlsx")["Figures"]["D2"].data_type == "n"


def test_a_place_that_cannot_be_written_is_named(stocked, tmp_path):
    (tmp_path / "file").touch()
    run = stocked("ask", "--xlsx", tmp_path / "file" / "folder", MODEL)
    assert run.status != 0 and "cannot be saved" in run.err
