"""Readings that are outdated, and rows that are damaged."""

import sqlite3
import zlib
from contextlib import closing

import pytest

from ingestion.reader_version import READER_VERSION
from tests.support.slack_fixtures import QUILLMOOR, TIDEWRACK

QUESTION = "TDWK revenue 2024"
ITS_DOCUMENT = "SELECT id FROM documents WHERE description LIKE '%tidewrack.html%'"
ITS_ORIGINAL = "SELECT sha256 FROM documents WHERE description LIKE '%tidewrack.html%'"


@pytest.fixture
def sql(footnote, tmp_path):
    """Runs a statement on a library of two reports, behind its back."""
    for name, report in {"tidewrack.html": TIDEWRACK, "quillmoor.html": QUILLMOOR}.items():
        (tmp_path / name).write_bytes(report.html())
    assert footnote("ingest", *tmp_path.glob("*.html")).status == 0

    def run(statement, *values):
        with closing(sqlite3.connect(tmp_path / "home" / "library.db")) as database, database:
            return database.execute(statement, values).fetchall()

    return run


@pytest.fixture
def outdated(sql):
    """As if an older reader had read both, and misread a figure of Tidewrack's. Counts those still outdated."""
    ((facts,),) = sql(f"SELECT facts FROM readings WHERE document_id IN ({ITS_DOCUMENT})")
    misread = zlib.decompress(facts).replace(b"4377", b"7734").replace(b"4.377", b"7.734")
    assert misread != zlib.decompress(facts)
    sql(f"UPDATE readings SET facts = ? WHERE document_id IN ({ITS_DOCUMENT})", zlib.compress(misread))
    sql("UPDATE documents SET reader_version = ?", READER_VERSION - 1)
    return lambda: sql("SELECT count(*) FROM documents WHERE reader_version < ?", READER_VERSION)[0][0]


def test_a_question_gets_the_new_reading_of_its_own_company_and_waits_for_no_other(footnote, outdated):
    assert "$4,377 million" in footnote("ask", "TDWK revenue 2023").out.splitlines()[0]
    assert outdated() == 1
    assert "1 were read by an earlier release" in footnote("doctor").out


def test_a_draft_is_checked_against_the_new_reading(footnote, outdated):
    run = footnote("check", "Tidewrack Marine's revenue was $4,377 million in 2023.")
    assert ("7,734" in run.out, outdated()) == (False, 1)


def test_a_follow_up_that_sets_off_a_new_reading_moves_its_thread_once(footnote, sql):
    footnote("ask", "--thread", "memo", QUESTION)
    sql("UPDATE documents SET reader_version = 0")
    assert "$4,377 million" in footnote("ask", "--thread", "memo", "and the year before?").out.splitlines()[0]


def test_ingest_reads_outdated_documents_again(footnote, outdated, tmp_path):
    run = footnote("ingest", "--no-embed", tmp_path / "quillmoor.html")
    assert (run.status, "Read 2 files again" in run.err, outdated()) == (0, True, 0)


def test_a_document_that_cannot_be_read_again_keeps_its_reading_and_is_tried_once(footnote, sql):
    sql("UPDATE documents SET reader_version = 0")
    sql(f"DELETE FROM originals WHERE sha256 IN ({ITS_ORIGINAL})")
    run = footnote("ask", "--batch", "-", stdin=b'{"question": "TDWK revenue 2024"}\n' * 2)
    assert (run.out.count("revenue: $4,812 million"), run.err.count("keeps its reading")) == (2, 1)


@pytest.mark.parametrize(
    "damage",
    [
        f"DELETE FROM readings WHERE document_id IN ({ITS_DOCUMENT})",
        f"UPDATE readings SET facts = substr(facts, 1, 40) WHERE document_id IN ({ITS_DOCUMENT})",
    ],
)
def test_a_damaged_reading_is_named_and_reindex_mends_it(footnote, sql, tmp_path, damage):
    sql(damage)
    for run in (footnote("ask", QUESTION), footnote("doctor"), footnote("backup", tmp_path / "copy")):
        assert (run.status, "Run `footnote reindex`" in run.out + run.err) == (1, True)
    assert [footnote(command).status for command in ("reindex", "doctor")] == [0, 0]
    assert "$4,812 million" in footnote("ask", QUESTION).out


@pytest.mark.parametrize(
    "damage",
    [
        f"DELETE FROM originals WHERE sha256 IN ({ITS_ORIGINAL})",
        f"UPDATE originals SET data = CAST(replace(data, '4,812', '9,812') AS BLOB) WHERE sha256 IN ({ITS_ORIGINAL})",
        f"UPDATE documents SET description = substr(description, 1, 40) WHERE id IN ({ITS_DOCUMENT})",
    ],
)
def test_other_damage_is_named_spares_the_rest_and_is_mended_by_adding_the_file(footnote, sql, tmp_path, damage):
    sql(damage)
    elsewhere = {"FOOTNOTE_HOME": tmp_path / "elsewhere"}
    for run in (
        footnote("reindex"),
        footnote("doctor"),
        footnote("backup", tmp_path / "copy"),
        footnote("restore", tmp_path / "copy", **elsewhere),
    ):
        assert (run.status, "file again" in run.out + run.err) == (1, True)
    assert "$7,305 million" in footnote("ask", "QLMR revenue 2024", **elsewhere).out
    assert "9,812" not in footnote("ask", QUESTION).out
    assert [footnote(*command).status for command in (["ingest", tmp_path / "tidewrack.html"], ["doctor"])] == [0, 0]
    assert "$4,812 million" in footnote("ask", QUESTION).out


def test_damaged_search_terms_are_made_again(footnote, sql):
    sql("UPDATE keywords SET data = substr(data, 1, 40)")
    assert "single supplier" in footnote("ask", "What does TDWK say about its supplier of brass castings?").out
