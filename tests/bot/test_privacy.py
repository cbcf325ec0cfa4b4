"""Isolation: who sees an upload, who may add and remove, and which requests are believed."""

import pytest

from bot.jobs import Duty
from tests.support.reports import Report
from tests.support.workspace import ADMIN, ANALYST, COLLEAGUE, OUTSIDER, labels, seen, send_signed

SECRET = Report("Vexmoor Alloys", "VXMR", revenue=(9157, 8264, 7730))
TRACES = ("9,157", "8,264", "Vexmoor Alloys 10-K", "secret.html")


def leaks(*messages):
    return [trace for trace in TRACES for message in messages if trace in str(message)]


@pytest.fixture(scope="module")
def deal_room(workspace):
    room = workspace.channel(private=True)
    assert "Added" in seen(room.upload("secret.html", SECRET.html()))
    assert "$9,157 million" in seen(room.ask("VXMR revenue 2024"))  # Whatever is cached is now warm.
    return room


@pytest.fixture(params=["public", "private", "shared", "direct", "other workspace"])
def elsewhere(request, workspace, deal_room):
    if request.param == "direct":
        return workspace.direct(ANALYST)
    team = "T0OTHER" if request.param == "other workspace" else deal_room.team
    return workspace.channel(private=request.param == "private", shared=request.param == "shared", team=team)


def test_a_private_upload_shows_nowhere_else(elsewhere):
    thread = elsewhere.ask("TDWK revenue 2024")["thread_ts"]
    replies = [
        elsewhere.ask("VXMR revenue 2024"),
        elsewhere.ask("what are Vexmoor Alloys' risk factors?"),
        elsewhere.ask("and Vexmoor Alloys?", thread=thread),
        elsewhere.ask("check Vexmoor Alloys' revenue was $1,000 million in 2024"),
        elsewhere.ask("remove Vexmoor", user=ADMIN),
    ]
    unprompted = [elsewhere.ask("What was revenue in 2024?"), elsewhere.command("list"), elsewhere.command("help")]
    assert leaks(*replies) == []
    assert not [message for message in unprompted if "Vexmoor" in str(message) or "VXMR" in str(message)]


def test_a_button_carried_to_another_channel_shows_nothing(deal_room, elsewhere):
    answer = deal_room.ask("VXMR revenue 2024")
    replies = [reply for label in ("Show source", "Trend", "CSV") for reply in elsewhere.press(answer, label)]
    assert ["only_for" in reply for reply in replies] == [True] * 3
    assert leaks(*replies) == []


def test_home_shows_neither_a_private_channels_documents_nor_its_watches(workspace, deal_room):
    deal_room.command("watch VXMR")
    assert "VXMR" not in str(workspace.home(COLLEAGUE))


def test_the_same_file_elsewhere_does_not_betray_the_first(workspace, deal_room):
    reply = workspace.channel(private=True).upload("mine.html", SECRET.html())
    assert "Added" in seen(reply)
    assert "secret.html" not in seen(reply)


def test_a_private_restatement_neither_warns_nor_corrects_elsewhere(workspace, deployment, channel):
    thread = channel.ask("TDWK revenue 2024")["thread_ts"]
    channel.command("watch TDWK")
    later = Report("Tidewrack Marine", "TDWK", 2025, (5230, 4701, 4377), restated=True)
    workspace.channel(private=True).upload("early.html", later.html())
    deployment.chore(Duty.REVIEW)
    assert len(channel.replies(thread)) == 1
    reply = channel.ask("TDWK revenue 2024")
    assert "$4,812 million" in seen(reply)
    assert not [trace for trace in ("4,701", "FY2025", "⚠️") if trace in str(channel.replies())]


def test_an_upload_in_a_public_channel_serves_the_workspace_but_no_outsider(workspace, channel):
    channel.upload("open.html", Report("Harrowgate Pumps", "HRGP", revenue=(2468, 2210)).html())
    assert "$2,468 million" in seen(workspace.direct().ask("HRGP revenue 2024"))
    assert "2,468" not in seen(workspace.channel(shared=True).ask("HRGP revenue 2024"))
    assert "2,468" not in seen(workspace.channel(team="T0OTHER").ask("HRGP revenue 2024"))


def test_outsiders_get_what_was_posted_to_them_and_change_nothing(workspace):
    shared = workspace.channel(private=True, shared=True)
    shared.upload("deck.html", Report("Ombrella Foods", "OMBF", revenue=(1357, 1200)).html())
    assert "$1,357 million" in seen(shared.ask("OMBF revenue 2024", user=OUTSIDER))
    assert "4,812" not in seen(shared.ask("TDWK revenue 2024", user=OUTSIDER))
    refusals = [
        shared.upload("theirs.html", Report("Zennor Glass", "ZNRG").html(), user=OUTSIDER),
        *(shared.ask(text, user=OUTSIDER) for text in ("ingest ZNRG", "remove Ombrella", "watch OMBF", "default OMBF")),
    ]
    assert all("Only members of the workspace" in seen(reply) for reply in refusals)
    listed = seen(shared.command("list"))
    assert "Ombrella" in listed
    assert "Zennor" not in listed


def test_an_outsider_whom_the_event_does_not_mark_is_still_known(workspace):
    shared = workspace.channel(shared=True)
    message = shared.write("@Footnote remove Ombrella", user=OUTSIDER)
    del message["user_team"]
    (reply,) = workspace.act("events_api", *shared.events(message))
    assert "Only members of the workspace" in seen(reply)


def test_a_channel_that_becomes_shared_loses_the_teams_documents(api, channel):
    answer = channel.ask("TDWK revenue 2024")
    api.channels[channel.id]["is_ext_shared"] = True
    later = [*channel.press(answer, "Show source"), *channel.say("and the year before?", thread=answer["thread_ts"])]
    assert later
    assert "3,961" not in str(later)
    assert "$4,377 million*" not in str(later)


def test_an_upload_stays_private_when_slack_will_not_describe_the_channel(api, workspace, channel):
    message = channel.write("@Footnote", files=[workspace.file("a.html", Report("Larkfen Paper", "LKFP").html())])
    api.fail("conversations.info", channel.id, error="missing_scope")
    workspace.act("events_api", channel.events(message)[0])
    assert "Larkfen" in seen(channel.command("list"))
    assert "Larkfen" not in seen(workspace.channel().command("list"))


def test_only_the_uploader_or_an_admin_removes(channel):
    for remover in (ANALYST, ADMIN):
        channel.upload("mill.html", Report("Brackwater Mills", "BKWM").html())
        assert "Only the person who added it" in seen(channel.command("remove mill.html", user=COLLEAGUE))
        line = next(line for line in seen(channel.command("list BKWM")).splitlines() if "10-K" in line)
        assert "Removed Brackwater Mills 10-K" in seen(channel.command(f"remove {line.split('`')[1]}", user=remover))
        assert "Brackwater" not in seen(channel.command("list"))


def test_remove_asks_which_when_several_match(channel):
    assert "Which one?" in seen(channel.command("remove 10-K", user=ADMIN))
    assert "Tidewrack" in seen(channel.command("list"))


def test_a_file_deleted_in_slack_is_never_cited_again(workspace):
    room = workspace.channel(private=True)
    file = workspace.file("gone.html", Report("Pellworth Rail", "PLWR", revenue=(6543, 6001, 5702)).html())
    room.ask("", files=[file])
    answer = room.ask("PLWR revenue 2024")
    assert "Show source" in labels(answer)
    workspace.delete_file(file)
    later = [
        room.ask("PLWR revenue 2024"),
        room.ask("and the year before?", thread=answer["thread_ts"]),
        *(reply for label in ("Show source", "CSV", "Trend") for reply in room.press(answer, label)),
    ]
    assert not [reply for reply in later if "files" in reply or "6,543" in str(reply) or "6,001" in str(reply)]


@pytest.mark.parametrize("flaw", [{"secret": "another secret"}, {"age": 400}])
def test_a_bad_or_stale_signature_gets_401(deployment, origin, channel, flaw):
    event, _ = channel.events(channel.write("@Footnote TDWK revenue 2024"))
    assert send_signed(origin, "events_api", event, **flaw) == 401
    assert not deployment.queue.has_job(f"said:{channel.team}:{channel.id}")


def test_two_bots_do_not_loop(workspace, channel):
    reply = channel.ask("TDWK revenue 2024")
    other = channel.write("@Footnote and the year before?", thread=reply["thread_ts"], user="U0BOT", bot_id="B0OTHER")
    assert workspace.act("events_api", *channel.events(other), *channel.events(reply)) == []
