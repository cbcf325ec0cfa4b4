"""What the bot posts unasked: announcements of new filings, and corrections."""

from datetime import date

import pytest

from bot.jobs import Duty
from tests.support.reports import RISKS, Report
from tests.support.workspace import labels, seen

TODAY = date.today()
YEAR = TODAY.year - 1
CYBER = (
    "A cyberattack could halt our factories.",
    "Ransomware or an intrusion into our networks could stop shipments and expose customer data.",
)


@pytest.fixture(scope="module")
def own_settings(edgar):
    return edgar.settings


def catch_up(deployment):
    deployment.chore(Duty.POLL_FILINGS)
    deployment.chore(Duty.REVIEW)


def unasked(channel):
    return [reply for reply in channel.replies() if "only_for" not in reply]


def test_a_new_filing_is_ingested_and_announced_once(deployment, workspace, edgar):
    watching, left, other = workspace.channel(), workspace.channel(), workspace.channel()
    assert "Watching *GWKZ*" in seen(watching.command("watch GWKZ"))
    left.command("watch GWKZ")
    assert "No longer watching" in seen(left.command("unwatch GWKZ"))
    other.command("watch TDWK")
    deployment.add("old.html", Report("Gullwhistle Kiteworks", "GWKZ", YEAR - 1, (1870, 1644)).html())
    catch_up(deployment)
    assert unasked(watching) == []  # An old filing is no news.

    report = Report("Gullwhistle Kiteworks", "GWKZ", YEAR, (2093, 1870), TODAY, risks=(RISKS[0], CYBER))
    edgar.file("10-K", TODAY.isoformat(), f"{YEAR}-12-31", report.html())
    catch_up(deployment)
    deployment.add("copy.pdf", report.pdf())
    catch_up(deployment)

    (announcement,) = unasked(watching)
    text = seen(announcement)
    assert text.startswith(f"*New filing: Gullwhistle Kiteworks 10-K, FY{YEAR}")
    assert all(words in text for words in ("2,093", "1,870", "cyberattack", "Tariffs"))
    assert "Show source" in labels(announcement)
    assert unasked(left) == unasked(other) == []
    assert "$2,093 million" in seen(watching.say(f"what was revenue in {YEAR}?", thread=announcement["ts"])[0])


def test_a_channel_that_the_bot_has_left_does_not_hold_up_the_others(api, deployment, workspace):
    gone, staying = workspace.channel(), workspace.channel()
    deployment.add("old.html", Report("Merlon Bricks", "MRLN", YEAR - 1).html())
    for channel in (gone, staying):
        channel.command("watch MRLN")
    api.channels[gone.id]["is_member"] = False
    api.fail("chat.postMessage", staying.id, status=500, after_effect=True)
    deployment.add("merlon.html", Report("Merlon Bricks", "MRLN", YEAR, filed=TODAY).html())
    for _ in range(2):
        deployment.chore(Duty.REVIEW)
    assert (len(unasked(gone)), len(unasked(staying))) == (0, 1)


def test_a_ticker_that_nobody_knows_is_not_watched(channel):
    assert "lists no ticker" in seen(channel.command("watch GWKZZ"))
    assert "Nothing is watched" in seen(channel.command("watch"))


def test_a_watch_needs_the_bot_in_the_channel(workspace):
    assert "Invite me" in seen(workspace.channel(joined=False).command("watch TDWK"))


def test_a_restatement_gets_one_correction_in_the_old_thread(deployment, workspace, channel):
    deployment.add("2024.html", Report("Norrowby Cables", "NRWB", 2024, (6420, 5980, 5511)).html())
    restated, unchanged = (channel.ask(f"NRWB revenue {year}")["thread_ts"] for year in (2024, 2023))
    channel.ask("what was revenue in 2024 again?", thread=restated)
    later = Report("Norrowby Cables", "NRWB", 2025, (6900, 6105, 5980), restated=True)
    deployment.add("2025.html", later.html())
    deployment.chore(Duty.REVIEW)
    deployment.add("2025.pdf", later.pdf())
    deployment.chore(Duty.REVIEW)

    *_, correction = channel.replies(restated)
    assert len(channel.replies(restated)) == 3
    assert seen(correction).startswith("*Correction")
    assert "now $6,105 million. This thread was given $6,420 million" in seen(correction)
    assert "10-K, FY2025" in seen(correction)
    assert len(channel.replies(unchanged)) == 1


def test_a_newer_period_is_no_correction(deployment, channel):
    deployment.add("2024.html", Report("Oakhanger Glass", "OKHG", 2024, (1500, 1400)).html())
    thread = channel.ask("What is OKHG's latest revenue?")["thread_ts"]
    deployment.add("2025.html", Report("Oakhanger Glass", "OKHG", 2025, (1600, 1500)).html())
    deployment.chore(Duty.REVIEW)
    assert len(channel.replies(thread)) == 1
