"""Questions, follow-ups and the buttons under an answer, from Slack's signed request to the reply."""

import csv
import io
import json
from datetime import UTC, datetime, timedelta

from PIL import Image
from sqlalchemy import update

from bot.jobs import Duty
from corpus.model.answer import DISCLAIMER
from corpus.store.answers import AnswerLog
from corpus.store.slack_schema import answers
from tests.support.block_kit import live_tokens
from tests.support.reports import Report
from tests.support.workspace import COLLEAGUE, labels, seen

REVENUE = "What was Tidewrack Marine's revenue in 2024?"


def logged(deployment, channel):
    return [
        record for record in AnswerLog(deployment.services.library.engine).export() if record["channel"] == channel.id
    ]


def test_a_mention_gets_the_cited_figure_in_its_thread(workspace, channel):
    question = channel.write("@Footnote What was Quillmoor Optics' revenue in 2024?")
    (reply,) = workspace.act("events_api", *channel.events(question))
    assert reply["thread_ts"] == question["ts"]
    assert "$7,305 million" in seen(reply).splitlines()[0]
    for words in ("10-K", "year ended December 31, 2024", "p. 3", DISCLAIMER):
        assert words in seen(reply)
        assert words in reply["text"]
    assert labels(reply) == ["Show source", "Trend", "CSV", "Excel"]


def test_a_direct_message_needs_no_mention(workspace):
    (reply,) = workspace.direct().say(REVENUE)
    assert "$4,812 million" in seen(reply)


def test_a_follow_up_needs_no_mention(channel):
    thread = channel.ask(REVENUE)["thread_ts"]
    (reply,) = channel.say("and the year before?", thread=thread, user=COLLEAGUE)
    assert "$4,377 million" in seen(reply).splitlines()[0]


def test_follow_ups_that_arrive_with_the_question_are_answered_in_order(workspace, channel):
    question = channel.write(f"@Footnote {REVENUE}")
    follow_ups = [channel.write("and the year before?", thread=question["ts"]) for _ in range(2)]
    replies = workspace.act("events_api", *(event for m in (question, *follow_ups) for event in channel.events(m)))
    figures = ["$4,812 million", "$4,377 million", "$3,961 million"]
    assert [figure in seen(reply).splitlines()[0] for figure, reply in zip(figures, replies, strict=True)] == [True] * 3


def test_talk_among_people_gets_no_reply(channel):
    thread = channel.ask(REVENUE)["thread_ts"]
    for talk in ("thanks, that's what I needed", f"<@{COLLEAGUE}> and the year before?", "lunch at noon?", "list"):
        assert channel.say(talk, thread=thread) == [], talk


def test_what_is_said_elsewhere_is_not_even_recorded(deployment, channel):
    remark = channel.write(REVENUE)
    assert channel.say(REVENUE) == channel.say(REVENUE, thread=remark["ts"]) == []
    assert not deployment.queue.has_job(f"said:{channel.team}:{channel.id}")


def test_an_edit_that_adds_a_mention_is_answered(workspace, channel):
    remark = channel.write(REVENUE)
    assert workspace.act("events_api", *channel.events(remark)) == []
    (reply,) = workspace.act("events_api", *channel.edit(remark, f"@Footnote {REVENUE}"))
    assert "$4,812 million" in seen(reply)


def test_an_edit_long_afterwards_is_not(workspace, channel):
    assert workspace.act("events_api", *channel.edit(channel.write(REVENUE), f"@Footnote {REVENUE}", after=10**6)) == []


def test_a_question_cannot_make_the_bot_ping_or_link(channel):
    for text in (
        "&lt;!channel&gt; revenue of &lt;https://evil.test|Acme&gt;?",
        "default &lt;!here&gt;",
        "remove <!here>",
    ):
        assert live_tokens(channel.ask(text)) == set()
    assert live_tokens(channel.command("default <!channel>")) == set()


def test_a_question_that_only_starts_like_a_command_is_answered(channel):
    assert "$4,812 million" in seen(channel.ask("list TDWK revenue"))


def test_a_question_by_slash_command_is_answered_to_the_asker_alone(channel):
    reply = channel.command(REVENUE)
    assert reply["only_for"]
    assert "$4,812 million" in seen(reply)


def test_a_choice_is_a_button_that_settles_the_question(channel):
    unclear = channel.ask("What was revenue in 2024?")
    (reply,) = channel.press(unclear, "Quillmoor")
    assert reply["thread_ts"] == unclear["thread_ts"]
    assert "$7,305 million" in seen(reply)


def test_a_default_company_serves_its_own_channel_only(workspace, channel):
    assert "Quillmoor Optics (QLMR)" in seen(channel.command("default qlmr"))
    assert "$7,305 million" in seen(channel.ask("What was revenue in 2024?"))
    assert "$4,812 million" in seen(channel.ask(REVENUE))
    assert "7,305" not in seen(workspace.channel().ask("What was revenue in 2024?"))
    channel.ask("default none")
    assert "7,305" not in seen(channel.ask("What was revenue in 2024?"))


def test_show_source_posts_the_highlighted_page_once(api, channel):
    answer = channel.ask("QLMR revenue 2024")
    (posted,) = channel.press(answer, "Show source")
    picture = Image.open(io.BytesIO(api.files[posted["files"][0]["id"]]["data"])).convert("RGB")
    assert posted["thread_ts"] == answer["thread_ts"]
    assert "p. 3" in posted["files"][0]["title"]
    assert any(red - blue > 60 for _, (red, _, blue) in picture.getcolors(1 << 24))
    (again,) = channel.press(answer, "Show source", user=COLLEAGUE)
    assert again["only_for"] == COLLEAGUE


def test_show_source_marks_the_row_of_an_html_table(channel):
    (posted,) = channel.press(channel.ask("TDWK operating income 2024"), "Show source")
    assert "► Operating income\n914\n831\n752" in seen(posted)
    assert "Net income" in seen(posted)


def test_trend_draws_a_chart(channel):
    (trend,) = channel.press(channel.ask(REVENUE), "Trend")
    (chart,) = [block["chart"] for block in trend["blocks"] if block["type"] == "data_visualization"]
    assert [point["value"] for point in chart["series"][0]["data"]] == [3961, 4377, 4812]


def test_csv_carries_the_citation(api, channel):
    (posted,) = channel.press(channel.ask("QLMR revenue 2024"), "CSV")
    first = next(csv.DictReader(io.StringIO(api.files[posted["files"][0]["id"]]["data"].decode("utf-8-sig"))))
    assert (first["Company"], first["Value"], first["Unit"]) == ("QLMR", "7305000000", "USD")
    assert first["Source"].endswith("p. 3")


def test_a_statements_csv_adds_up_with_its_losses(api, deployment, channel):
    deployment.add("loss.html", Report("Fenwater Dredging", "FNWD").html().replace(b">721<", b">(6,234)<"))
    (posted,) = channel.press(channel.ask("FNWD income statement 2024"), "CSV")
    rows = csv.reader(io.StringIO(api.files[posted["files"][0]["id"]]["data"].decode("utf-8-sig")))
    cells = {cell for row in rows for cell in row}
    assert cells & {"-6234", "-6234000000"}
    assert not [cell for cell in cells if cell.startswith("'")]


def test_the_log_keeps_evidence_plan_and_each_persons_last_vote(deployment, channel):
    answer = channel.ask(REVENUE)
    channel.press(answer, "👍")
    channel.press(answer, "👎")
    channel.press(answer, "👍", user=COLLEAGUE)
    (record,) = json.loads(json.dumps(logged(deployment, channel)))
    assert record["question"] == REVENUE
    assert record["answer"]["figures"][0]["value"] == "4812000000"
    assert "4,812" in record["answer"]["citations"][0]["quote"]
    assert record["plan"]
    assert [vote["helpful"] for vote in record["feedback"]] == [False, True]


def test_an_answer_is_forgotten_after_the_retention(deployment, channel):
    old, _ = channel.ask(REVENUE), channel.ask("QLMR revenue 2024")
    channel.press(old, "👍")
    with deployment.services.library.engine.begin() as connection:
        long_ago = datetime.now(UTC) - timedelta(days=366)
        connection.execute(update(answers).where(answers.c.thread == old["thread_ts"]).values(given_at=long_ago))
    deployment.chore(Duty.PRUNE)
    assert [record["question"] for record in logged(deployment, channel)] == ["QLMR revenue 2024"]
    assert "no longer kept" in seen(channel.press(old, "CSV")[0])


DRAFT = "Tidewrack Marine's revenue was $4,377 million in 2024."


def test_check_in_a_thread_reads_the_draft_above(channel):
    draft = channel.write(DRAFT, user=COLLEAGUE)
    channel.write("can we send this by 5?", thread=draft["ts"])
    assert "$4,812 million" in seen(channel.ask("check", thread=draft["ts"]))


def test_check_with_no_draft_says_how_to_give_one(channel):
    assert "Paste the draft" in seen(channel.ask("check"))


def test_the_shortcut_checks_a_message_in_its_thread(channel):
    draft = channel.write(DRAFT, user=COLLEAGUE)
    reply = channel.shortcut(draft)
    assert reply["thread_ts"] == draft["ts"]
    assert "$4,812 million" in seen(reply)


def test_the_shortcut_answers_privately_where_the_bot_is_not_a_member(workspace):
    elsewhere = workspace.channel(private=True, joined=False)
    reply = elsewhere.shortcut(elsewhere.write(DRAFT))
    assert reply["only_for"]
    assert "$4,812 million" in seen(reply)


def test_home_shows_the_library_and_examples_that_work(workspace, channel):
    channel.command("watch TDWK")
    home = workspace.home()
    assert "Tidewrack Marine (TDWK)*: 10-K" in seen(home)
    assert f"*TDWK* in <#{channel.id}>" in seen(home)
    assert labels(home)
    for example in labels(home):
        opening, answer = workspace.direct().press(home, example)
        assert answer["thread_ts"] == opening["ts"]
        assert "Show source" in labels(answer), example


def test_help_names_every_command(channel):
    text = seen(channel.command("help"))
    assert all(f"`{verb}" in text for verb in ("ingest", "list", "remove", "check", "watch", "unwatch", "default"))
