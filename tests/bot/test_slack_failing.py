"""Slack failing: waits are honoured, the fallback arrives, and nothing repeats."""

import threading

import pytest

from tests.support.reports import Report
from tests.support.workspace import ANALYST, labels, seen, until

QUESTION = "TDWK revenue 2024"


def test_a_rate_limit_is_waited_out(api, channel):
    api.fail("chat.postMessage", channel.id, status=429, error="ratelimited", retry_after=2)
    assert "$4,812 million" in seen(channel.ask(QUESTION))
    refused, accepted = [at for method, where, at in api.calls if (method, where) == ("chat.postMessage", channel.id)]
    assert accepted - refused >= 2


@pytest.mark.parametrize("after_effect", [False, True], ids=["lost on the way there", "lost on the way back"])
def test_a_server_error_leaves_one_reply(api, channel, after_effect):
    thread = channel.ask(QUESTION)["thread_ts"]
    api.fail("chat.postMessage", channel.id, status=500, after_effect=after_effect)
    reply = channel.ask("and the year before?", thread=thread)
    assert "$4,377 million" in seen(reply).splitlines()[0]  # Asked twice, it has still gone back one year.


def test_a_file_whose_receipt_is_lost_is_posted_once(api, channel):
    answer = channel.ask(QUESTION)
    api.fail("files.completeUploadExternal", channel.id, status=500, after_effect=True)
    assert len(channel.press(answer, "CSV")) == 1


def test_a_refused_table_or_chart_comes_as_text_with_its_buttons(api, channel):
    api.unsupported[channel.id] = {"table", "data_table", "data_visualization"}
    (trend,) = channel.press(channel.ask(QUESTION), "Trend")
    assert "```" in seen(trend)
    assert "3,961" in seen(trend)
    assert "CSV" in labels(trend)


def test_with_every_block_refused_the_text_still_has_figure_and_source(api, channel):
    api.unsupported[channel.id] = {"section"}
    api.fail("chat.postMessage", channel.id, error="invalid_blocks")
    api.fail("chat.postMessage", channel.id, status=500, after_effect=True)
    reply = channel.ask(QUESTION)
    assert not reply.get("blocks")
    assert all(words in reply["text"] for words in ("$4,812 million", "10-K", "investment advice"))


def test_where_the_bot_may_not_post_the_asker_gets_the_reply_directly(workspace):
    reply = workspace.channel(joined=False).ask(QUESTION)
    assert reply["channel"] == workspace.direct(ANALYST).id
    assert "$4,812 million" in seen(reply)


def test_an_expired_response_url_falls_back_to_the_channel_and_then_to_a_direct_message(workspace, channel):
    assert channel.command("list", expired=True)["only_for"] == ANALYST
    reply = workspace.channel(joined=False).command("list", expired=True)
    assert reply["channel"] == workspace.direct(ANALYST).id
    assert "Tidewrack" in seen(reply)


def test_an_answer_replaces_progress_that_someone_deleted(api, workspace, channel):
    hang = threading.Event()
    fault = api.fail("chat.update", channel.id, error="message_not_found", hang=hang)
    workspace.deliver("events_api", channel.events(channel.write("@Footnote ingest not-a-ticker"))[0])
    until(fault.struck.is_set)
    api.delete(*channel.replies())
    hang.set()
    workspace.settle()
    assert ["Not added" in seen(reply) for reply in channel.replies()] == [True]


@pytest.mark.parametrize(("undoing", "said"), [("remove mill.html", "Removed"), ("unwatch BKWM", "No longer watching")])
def test_what_was_taken_away_before_a_503_is_reported_as_done(api, workspace, undoing, said):
    room = workspace.channel(private=True)
    room.upload("mill.html", Report("Brackwater Mills", "BKWM").html())
    room.command("watch BKWM")
    api.fail("chat.postMessage", room.id, status=503)
    assert seen(room.ask(undoing)).startswith(said)
    assert said not in seen(room.ask(undoing))
