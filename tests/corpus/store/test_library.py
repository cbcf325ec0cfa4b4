from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest
from sqlalchemy import event, func, select

from corpus.model.audience import Audience
from corpus.model.errors import InputError
from corpus.model.fact import Fact
from corpus.model.period import Period
from corpus.store import schema
from tests.support.holdings import BOARDROOM, LOBBY, TERMINAL, TopicModel, found, reading, shelve

SALES = Fact("Net sales", Decimal("12345678901234567890.10"), "USD", Period(date(2024, 12, 31), 12), "Net sales 1")


def rows(library, table):
    with library.engine.connect() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def held_ids(library, audience=TERMINAL, as_of=None):
    return [document.id for document in library.catalog(audience, as_of).renditions]


def test_what_is_added_comes_back_exactly_in_another_process(library, open_library, database_url):
    read = shelve(library, "a", "Nul \0 and half a pair \ud83d", "第二", facts=[SALES], data=b"\x00\xffPDF")
    other = open_library(database_url)
    assert other.catalog(TERMINAL).documents == (read.document,)
    assert other.held(read.document.sha256, TERMINAL) == [read.document]
    assert (other.facts("a", TERMINAL), other.passages("a", TERMINAL)) == (read.facts, read.passages)
    assert str(other.facts("a", TERMINAL)[0].value) == "12345678901234567890.10"
    assert other.original("a", TERMINAL) == b"\x00\xffPDF"
    assert [[document.id for document in other.outdated(version, TERMINAL)] for version in (1, 2)] == [[], ["a"]]


@pytest.mark.parametrize(
    "outsider",
    [TERMINAL, LOBBY, Audience.conversation("T2", "C-board", private=True)],
    ids=["terminal", "another channel", "another workspace"],
)
def test_a_private_document_does_not_exist_for_others_even_when_cached(library, outsider):
    read = shelve(library, "memo", "We may buy a rival.", facts=[SALES], scopes=BOARDROOM.upload_scopes)
    assert held_ids(library, BOARDROOM) == held_ids(library, Audience.maintenance()) == ["memo"]
    assert library.facts("memo", BOARDROOM) and found(library, "rival", ["memo"], BOARDROOM)

    assert held_ids(library, outsider) == library.held(read.document.sha256, outsider) == []
    assert library.facts("memo", outsider) == library.passages("memo", outsider) == ()
    assert found(library, "rival", ["memo"], outsider) == []
    with pytest.raises(InputError, match="not in the library"):
        library.original("memo", outsider)
    assert not library.remove("memo", outsider)
    assert held_ids(library, BOARDROOM) == ["memo"]


def test_the_catalog_leaves_out_what_is_dated_after_as_of(library):
    shelve(library, "early", on=date(2025, 1, 10))
    shelve(library, "late", on=date(2025, 6, 10))
    assert held_ids(library, as_of=date(2025, 1, 9)) == []
    assert held_ids(library, as_of=date(2025, 6, 9)) == ["early"]
    assert held_ids(library, as_of=date(2025, 6, 10)) == held_ids(library) == ["early", "late"]


def test_unchanged_things_are_the_same_objects_and_cost_one_statement(open_library, database_url):
    library = open_library(database_url, embedder=TopicModel().embedder)
    shelve(library, "a", "Our staff grew.", facts=[SALES])
    catalog, facts, passages = library.catalog(TERMINAL), library.facts("a", TERMINAL), library.passages("a", TERMINAL)
    library.embed_pending()
    assert library.catalog(LOBBY, date(2030, 1, 1)) is catalog
    shelve(library, "b", "Unrelated.")
    assert library.passages("a", TERMINAL) is passages

    statements = []
    event.listen(library.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    assert library.facts("a", TERMINAL) is facts
    assert len(statements) == 1


def test_another_process_s_changes_show_at_once(library, open_library, database_url):
    other = open_library(database_url)
    shelve(other, "a", "First wording.")
    assert found(library, "wording", held_ids(library)) == ["First wording."]
    shelve(other, "a", "Second wording.", facts=[SALES])
    assert found(library, "wording", held_ids(library)) == ["Second wording."]
    assert library.facts("a", TERMINAL) == (SALES,)
    other.remove("a", TERMINAL)
    shelve(other, "b")
    assert (held_ids(library), library.facts("a", TERMINAL), found(library, "wording", ["a"])) == (["b"], (), [])


def test_a_document_that_comes_back_private_leaves_no_public_copy_in_a_cache(library, open_library, database_url):
    shelve(library, "a", "Open.")
    assert library.passages("a", LOBBY) and held_ids(library, LOBBY)
    other = open_library(database_url)
    other.remove("a", TERMINAL)
    shelve(other, "a", "Closed.", scopes=BOARDROOM.upload_scopes)
    assert (library.passages("a", LOBBY), held_ids(library, LOBBY)) == ((), [])


def test_an_original_is_kept_once_and_goes_with_its_last_document(library):
    library.add([reading("main", data=b"file"), reading("exhibit", data=b"file")], b"file")
    assert rows(library, schema.originals) == 1
    assert library.remove("main", TERMINAL)
    assert library.original("exhibit", TERMINAL) == b"file"
    shelve(library, "exhibit", data=b"corrected file")
    assert rows(library, schema.originals) == 1
    library.remove("exhibit", TERMINAL)
    assert rows(library, schema.originals) == 0


def test_the_readings_of_a_file_go_in_together_or_not_at_all(library):
    broken = replace(reading("exhibit", data=b"file"), reader_version=None)
    with pytest.raises(Exception, match="reader_version"):
        library.add([reading("main", "Text.", data=b"file"), broken], b"file")
    assert (held_ids(library), rows(library, schema.originals)) == ([], 0)


def test_removal_leaves_no_row(open_library, database_url):
    library = open_library(database_url, embedder=TopicModel().embedder)
    shelve(library, "a", "Our staff grew.")
    library.embed_pending()
    tables = (schema.originals, schema.documents, schema.readings, schema.vectors, schema.keywords, schema.indexed)
    assert [rows(library, table) for table in tables] == [1] * len(tables)
    library.remove("a", TERMINAL)
    assert [rows(library, table) for table in tables] == [0] * len(tables)


def test_removal_leaves_no_text_in_sqlite_s_files(open_library, tmp_path):
    def on_disk():
        return b"".join(path.read_bytes() for path in (tmp_path / "home").iterdir())

    library = open_library()
    shelve(library, "kept", "Ordinary text.")
    shelve(library, "memo", "Project quokka is secret.", data=b"Project quokka is secret. " * 5000, issuer="Quokka Inc")
    assert b"quokka" in on_disk()
    library.remove("memo", TERMINAL)
    assert b"quokka" not in on_disk().lower()


def test_health_counts_what_is_held(library):
    shelve(library, "a", "Text.")
    assert [(check.name, check.ok, check.vital, check.detail) for check in library.health()] == [
        ("database", True, True, "documents held: 1"),
        ("index", True, False, "embedded; documents waiting: 0"),
        ("embeddings", True, False, "none; documents without vectors: 1"),
    ]
