import gzip
import io
import zipfile
from datetime import date

import pytest

from corpus.model.audience import PUBLIC
from corpus.model.document import Form, Origin
from corpus.model.errors import InputError
from corpus.model.passage import Section
from ingestion import limits
from ingestion.decoding import decode
from ingestion.item import Exhibit, Hints
from ingestion.reading import read
from ingestion.submission import bundle

COVER = """<html><body><p>FORM {}</p><p>For the fiscal year ended December 31, 2024</p><p>Café Marlowe S.A.</p>
<p>(Exact name of registrant as specified in its charter)</p><p>Our “fired once” range sold well.</p></body></html>"""
RELEASE = """<html><body><p><b>Café Marlowe Reports First Quarter 2025 Results</b></p>
<p>Sales rose in the quarter ended March 31, 2025.</p></body></html>"""
HEADER = """<SEC-DOCUMENT>0009900001-25-000007.txt : 20250429
<SEC-HEADER>
ACCESSION NUMBER:\t\t0009900001-25-000007
CONFORMED SUBMISSION TYPE:\t8-K
FILED AS OF DATE:\t\t20250429
\t\tCOMPANY CONFORMED NAME:\t\t\tCAFE MARLOWE SA
\t\tCENTRAL INDEX KEY:\t\t\t0009900001
</SEC-HEADER>
"""


def readings(data):
    return read(data, Origin("upload.pdf", PUBLIC), Hints())


def submission(*documents):
    wrapped = (f"<DOCUMENT>\n<TYPE>{kind}\n<TEXT>\n{text}\n</TEXT>\n</DOCUMENT>\n" for kind, text in documents)
    return (HEADER + "".join(wrapped)).encode()


def zipped(*names, size=1):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in names:
            with archive.open(name, "w") as file:
                file.writelines(bytes(limits.MEGABYTE) for _ in range(size))
    return buffer.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_text_is_the_same_in_every_encoding(encoding):
    (reading,) = readings(COVER.format("10-K").encode(encoding))
    assert reading.document.identity.issuer.name == "Café Marlowe S.A."
    assert "“fired once”" in reading.passages[-1].text


def test_short_utf8_that_is_mostly_signs_is_not_taken_for_windows_text():
    assert decode("Net income,−55.5,−20.25\n".encode()) == "Net income,−55.5,−20.25\n"


def test_release_in_a_submission_is_a_document_of_its_own():
    parts = ("8-K", COVER.format("8-K")), ("EX-99.1", RELEASE), ("EX-99.2", RELEASE), ("GRAPHIC", "begin 644 a.jpg")
    filing, release, supplement = (reading.document for reading in readings(submission(*parts)))
    assert (filing.form, filing.identity.issuer.cik, filing.dated) == (Form.CURRENT, 9900001, date(2025, 4, 29))
    assert (release.form, release.part, release.identity.fiscal.name) == (Form.RELEASE, "EX-99.1", "Q1 FY2025")
    assert supplement.form is Form.DECK
    assert len({filing.id, release.id, supplement.id}) == 3


def test_annual_report_exhibit_joins_its_filing():
    report = b"<html><p><b>Management's Discussion and Analysis</b></p><p>Sales of tiles rose.</p></html>"
    (reading,) = readings(bundle(COVER.format("10-K").encode(), [Exhibit("EX-13", "ex13.htm", report)]))
    assert (reading.document.form, reading.passages[-1].section) == (Form.ANNUAL, Section.MDA)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (bytes(range(256)) * 9, "not in a format"),
        (b"\x89PNG\r\n\x1a\n", "picture"),
        (gzip.compress(b"text"), "archive"),
        (zipped("mimetype"), "office format"),
        (zipped("[Content_Types].xml", "xl/workbook.xml"), "Excel file is damaged"),
        (zipped("word/document.xml")[:-9], "cut off"),
        (COVER.format("10-K").encode()[:-10], "cut off"),
        (submission(("8-K", COVER))[:-30], "cut off"),
        (b'{"transcript": [{"speaker": "A', "cut off"),
        (b'{"cik": 1}', "not a transcript"),
        (b"[" * 5000 + b"]" * 5000, "nested"),
        (b"<html><h1>Sign in</h1><p>Enter your email and password</p></html>", "sign-in page"),
        (b"<html><title>Request Rate Threshold Exceeded</title><p>Wait.</p></html>", "SEC turns away"),
        (b"<html><body><img src='scan.png'></body></html>", "no text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        readings(data)


def test_zip_bomb_is_refused_without_being_unpacked():
    with pytest.raises(InputError, match="unpacks to more than the limit"):
        readings(zipped("word/document.xml", size=limits.MAX_DECOMPRESSED_BYTES // limits.MEGABYTE + 1))


OLD_FILING = """0009900001-97-000002.txt : 19970320
CONFORMED SUBMISSION TYPE:\t10-K
CONFORMED PERIOD OF REPORT:\t19961231
\t\tCOMPANY CONFORMED NAME:\t\t\tMARLOWE KETTLE CO
10-K
1
FORM 10-K

Consolidated Statements of Operations

(Dollars in millions)
Years ended December 31\t\t1996\t1995\t1994
Net sales\t\t     $ 9,833 $11,062 $ 9,189
Research\t\t\t 604\t 614\t 564
Net income (loss)\t     $ (816) $   424 $   310
EX-27
2
The schedule of an exhibit.
"""


def test_old_filing_that_lost_its_tags_and_is_padded_with_tabs_is_whole():
    (reading,) = readings(OLD_FILING.encode())
    assert reading.document.title == "Marlowe Kettle 10-K, FY1996"
    income = {fact.period.end.year: fact.value / 10**6 for fact in reading.facts if fact.label == "Net income (loss)"}
    assert income == {1996: -816, 1995: 424, 1994: 310}
    assert not any("exhibit" in passage.text for passage in reading.passages)
    with pytest.raises(InputError, match="cut off"):
        readings(f"-----BEGIN PRIVACY-ENHANCED MESSAGE-----\n{OLD_FILING}".encode())
