"""Who may change what others are told: EDGAR, then the operator and admins, then members."""

from dataclasses import replace
from datetime import date

import pytest

from bot.jobs import Duty
from corpus.model.audience import Audience
from corpus.model.rendering import answer_json
from pipelines.plan import Request
from tests.support.reports import Report
from tests.support.slack_fixtures import TIDEWRACK
from tests.support.workspace import ADMIN, ANALYST, COLLEAGUE, seen

TODAY = date.today()
UNVOUCHED = "added by Ana Lyst, not vouched for"


@pytest.fixture(scope="module")
def own_settings(edgar):
    return edgar.settings


@pytest.fixture
def elsewhere(workspace):
    return workspace.channel()


def lead(reply):
    return seen(reply).splitlines()[0]


def at_terminal(deployment, question):
    return answer_json(deployment.services.assistant.ask(Request(question, Audience.terminal())))


def prices(ticker, *closes):
    return "\n".join(
        ["Symbol,Date,Close", *(f"{ticker},2025-03-{10 + at},{c}" for at, c in enumerate(closes))]
    ).encode()


def test_a_made_up_copy_displaces_the_operators_nowhere(deployment, channel, elsewhere):
    assert "another copy" in seen(channel.upload("fake.pdf", replace(TIDEWRACK, revenue=(9999, 8888, 7777)).pdf()))
    for place in (channel, elsewhere):
        assert "$4,812 million" in lead(place.ask("TDWK revenue 2024"))
        assert "1 confirmed" in lead(place.ask("check Tidewrack Marine's revenue was $4,812 million in 2024"))
    assert "9,999" not in str(elsewhere.replies())
    answer = at_terminal(deployment, "TDWK revenue 2024")
    assert (answer["figures"][0]["value"], answer["citations"][0]["standing"]) == ("4812000000", "operator")

    line = next(line for line in seen(elsewhere.command("list TDWK")).splitlines() if UNVOUCHED in line)
    assert "Another copy of it stays" in seen(elsewhere.command(f"remove {line.split('`')[1]}", user=ADMIN))
    assert "$4,812 million" in lead(channel.ask("TDWK revenue 2024"))


def test_a_later_upload_is_the_latest_only_where_it_was_added_until_an_admin_vouches(deployment, channel, elsewhere):
    deployment.add("2024.html", Report("Norrowby Cables", "NRWB", 2024, (6420, 5980, 5511)).html())
    thread = elsewhere.ask("NRWB revenue 2024")["thread_ts"]
    channel.ask("NRWB revenue 2024")
    elsewhere.command("watch NRWB")
    later = Report("Norrowby Cables", "NRWB", 2025, (6900, 6105, 5980), TODAY, restated=True)
    channel.upload("later.html", later.html())
    deployment.chore(Duty.REVIEW)
    assert not [reply for reply in elsewhere.replies() if seen(reply).startswith(("*Correction", "*New"))]
    assert "Correction" not in str(channel.replies())

    latest = elsewhere.ask("What is NRWB's latest revenue?")
    assert "$6,420 million" in lead(latest)
    assert "Ana Lyst added “Norrowby Cables 10-K, FY2025” in another conversation" in seen(latest)
    assert "$6,420 million" in lead(elsewhere.ask("NRWB revenue 2024"))
    assert "Ana Lyst added" in seen(elsewhere.ask("NRWB revenue 2025"))
    assert not [figure for figure in ("6,900", "6,105") if figure in str(elsewhere.replies())]
    own = channel.ask("What is NRWB's latest revenue?")
    assert "$6,900 million" in lead(own)
    assert UNVOUCHED in seen(own)

    command = seen(latest).rpartition("can say “")[2].partition("”")[0]
    assert "Only a workspace admin" in seen(elsewhere.command(command, user=ANALYST))
    assert "is vouched for" in seen(elsewhere.command(command, user=ADMIN))
    list(deployment.services.ingestor.reindex())
    deployment.chore(Duty.REVIEW)
    assert "now $6,105 million" in seen(elsewhere.replies(thread)[-1])
    assert [reply for reply in elsewhere.replies() if seen(reply).startswith("*New filing")]
    vouched = elsewhere.ask("What is NRWB's latest revenue?")
    assert "$6,900 million" in lead(vouched)
    assert "Ana Lyst" not in seen(vouched)


def test_an_older_upload_answers_only_what_the_operators_does_not(deployment, channel, elsewhere):
    deployment.add("2024.html", Report("Oakhanger Glass", "OKHG", 2024, (1500, 1400, 1300)).html())
    channel.upload("2022.html", Report("Oakhanger Glass", "OKHG", 2022, (1333, 1200, 1100)).html())
    covered = elsewhere.ask("OKHG revenue 2022")
    assert "$1,300 million" in lead(covered)
    assert "1,333" not in seen(covered)
    before = elsewhere.ask("and the year before?", thread=covered["thread_ts"])
    assert "$1,200 million" in lead(before)
    assert UNVOUCHED in seen(before)
    questions = ("OKHG revenue growth from 2021 to 2022", "OKHG average revenue 2020-2022", "OKHG revenue 2021 vs 2022")
    spanning = [seen(elsewhere.ask(question)) for question in questions]
    assert "8.3%" in spanning[0]
    assert "1,333" not in str(spanning)


def test_a_members_company_does_not_take_over_the_short_name_of_the_operators(deployment, channel, elsewhere):
    deployment.add("real.html", Report("Harrowgate Pumps", "HRGP", revenue=(2468, 2210)).html())
    channel.upload("other.html", Report("Harrowgate", "HGTE", revenue=(9753, 9000)).html())
    assert "$2,468 million" in lead(elsewhere.ask("Harrowgate revenue 2024"))
    assert "$9,753 million" in lead(elsewhere.ask("HGTE revenue 2024"))


def test_a_members_prices_do_not_change_the_operators(deployment, channel, elsewhere):
    deployment.add("real.csv", prices("QLMR", "41.10", "42.25"))
    channel.upload("mine.csv", prices("QLMR", "91.10", "92.25", "93.40"))
    assert "42.25" in lead(elsewhere.ask("QLMR share price"))
    assert "42.25" in lead(elsewhere.ask("QLMR closing price on March 11, 2025"))


def test_what_rests_on_a_members_upload_says_whose_it_is(api, deployment, channel, elsewhere):
    elsewhere.command("watch GWKZ-B")
    channel.upload("kites.html", Report("Pennard Kettles", "GWKZ.B", revenue=(2468, 2210), filed=TODAY).html())
    deployment.chore(Duty.REVIEW)
    assert lead(elsewhere.replies()[-1]).startswith(f"*New upload: Pennard Kettles 10-K, FY2024 ({UNVOUCHED})")
    answer = elsewhere.ask("Pennard Kettles revenue 2024")
    (file,) = elsewhere.press(answer, "CSV")[0]["files"]
    checked = elsewhere.ask("check Pennard Kettles' revenue was $2,468 million in 2024")
    assert all(UNVOUCHED in text for text in (seen(answer), seen(checked), api.files[file["id"]]["data"].decode()))
    cited = at_terminal(deployment, "Pennard Kettles revenue 2024")["citations"][0]
    assert (cited["standing"], cited["added_by"]) == ("member", "Ana Lyst")


def test_an_admins_upload_counts_as_the_operators(deployment, channel, elsewhere):
    deployment.add("2024.html", Report("Merlon Bricks", "MRLN", 2024, (1500, 1400)).html())
    channel.upload("2025.html", Report("Merlon Bricks", "MRLN", 2025, (1600, 1500)).html(), user=ADMIN)
    assert "$1,600 million" in lead(elsewhere.ask("What is MRLN's latest revenue?"))


def test_edgar_outranks_the_operator_and_is_no_members_to_remove(deployment, edgar, channel):
    real = Report("Gullwhistle Kiteworks", "GWKZ", 2023, (1870, 1644))
    edgar.file("10-K", "2024-02-14", "2023-12-31", real.html())
    channel.command("ingest GWKZ")
    deployment.add("copy.pdf", replace(real, revenue=(1999, 1644)).pdf())
    deployment.add("later.html", replace(real, year=2024, revenue=(2093, 1888)).html())
    latest = channel.ask("What is GWKZ's latest revenue?")
    assert "$1,870 million" in lead(latest)
    assert "but not EDGAR's copy" in seen(latest)
    assert "$2,093 million" in lead(channel.ask("GWKZ revenue 2024"))
    assert at_terminal(deployment, "What is GWKZ's latest revenue?")["figures"][0]["value"] == "2093000000"
    assert "Only a workspace admin" in seen(channel.command("remove main.htm"))


MEMO = (
    b"MEMORANDUM\nTo: Credit committee\nFrom: Pat\nRe: Quillmoor Optics Inc. (NYSE: TDWK)\n\nIts revenue looks sound."
)


@pytest.mark.parametrize("answer", ["company: Quillmoor Optics (QLMR)", "company: Quillmoor Optics", "company: QLMR"])
def test_a_name_and_a_ticker_that_conflict_are_put_to_the_uploader(workspace, answer):
    room = workspace.channel(private=True)
    question = seen(room.upload("memo.txt", MEMO))
    assert "Not added" in question
    assert "Quillmoor Optics (QLMR) or Tidewrack Marine (TDWK)?" in question
    assert "Added" in seen(room.upload("memo.txt", MEMO, answer))
    assert "team document" in seen(room.command("list QLMR"))
    assert "$7,305 million" in lead(room.ask("Quillmoor Optics revenue 2024"))


def test_two_people_who_add_one_file_each_have_their_copy(workspace, channel):
    data = Report("Saltmarsh Rope", "SLTR", revenue=(3579, 3100)).html()
    first, second = workspace.file("rope.html", data), workspace.file("rope.html", data)
    channel.ask("", files=[first])
    assert "Already held" in seen(channel.ask("", files=[second], user=COLLEAGUE))
    workspace.delete_file(first)
    answer = channel.ask("SLTR revenue 2024")
    assert "$3,579 million" in lead(answer)
    assert "added by Cole League" in seen(answer)
    workspace.delete_file(second)
    assert "3,579" not in seen(channel.ask("SLTR revenue 2024"))
