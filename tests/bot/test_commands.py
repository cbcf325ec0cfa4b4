import pytest

from bot.commands import Command, Verb, parse
from bot.manifest import manifest
from bot.tasks.adding import Wanted, read_wanted
from corpus.model.errors import InputError


@pytest.mark.parametrize(
    ("markup", "verb", "argument"),
    [
        ("<@U1>", Verb.HELP, ""),
        ("<@U1> Help!", Verb.HELP, ""),
        ("<@U1>: list", Verb.LIST, ""),
        ("<@U1> /footnote watch ACME", Verb.WATCH, "ACME"),
        ("<@U1> ingest <https://acme.test/a_b_c.htm?x=1&amp;y=2|acme.test/a…>", Verb.INGEST, "https://acme.test/a_b_c.htm?x=1&y=2"),
        ("<https://acme.test/10k.pdf>", Verb.INGEST, "https://acme.test/10k.pdf"),
        ("<@U1> ingest ACME <tel:20222024|2022-2024>", Verb.INGEST, "ACME 2022-2024"),
        ("<@U1> Acme revenue <tel:2022-2024>", Verb.ASK, "Acme revenue 2022-2024"),
        ("<@U1> check these numbers please", Verb.CHECK, ""),
        ("<@U1> check: Acme's revenue was *$4.8 billion*", Verb.CHECK, "Acme's revenue was $4.8 billion"),
        ("<@U1> check Acme's revenue for 2024", Verb.ASK, "check Acme's revenue for 2024"),
        ("<@U1> help me find Acme's debt", Verb.ASK, "help me find Acme's debt"),
        ("<@U1> list the segments of Acme by revenue", Verb.ASK, "list the segments of Acme by revenue"),
        ("<@U1> default rate?", Verb.ASK, "default rate?"),
        ("<@U1> <http://Acme.com|Acme.com> R&amp;D &gt; 5%?", Verb.ASK, "Acme.com R&D > 5%?"),
        ("<@U1> is 2 * 3 * EPS &amp;lt; price", Verb.ASK, "is 2 * 3 * EPS &lt; price"),
    ],
)  # fmt: skip
def test_commands_are_told_from_questions(markup, verb, argument):
    assert parse(markup) == Command(verb, argument)


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("ACME", Wanted(("ACME",))),
        ("ACME, BOLT 10-Ks and 10q for 2021-2023", Wanted(("ACME", "BOLT"), ("10-K", "10q"), (2021, 2022, 2023))),
        ("ACME DEF 14A FY2024", Wanted(("ACME",), ("DEF14A",), (2024,))),
        ("https://acme.test/a,b.pdf company: Acme form: 10-K", Wanted(("https://acme.test/a,b.pdf",))),
    ],
)
def test_ingest_takes_tickers_forms_years_and_links(words, wanted):
    assert read_wanted(words) == wanted


def test_ingest_refuses_a_list_without_end():
    with pytest.raises(InputError, match="20 at a time"):
        read_wanted(" ".join(f"https://acme.test/{number}" for number in range(21)))


def test_manifest_for_http_mode_points_everything_at_one_route():
    made = manifest("https://footnote.acme.test/")
    settings, route = made["settings"], "https://footnote.acme.test/slack/events"
    assert settings["event_subscriptions"]["request_url"] == settings["interactivity"]["request_url"] == route
    assert made["features"]["slash_commands"][0]["url"] == route
    assert not settings["socket_mode_enabled"]


def test_manifest_for_socket_mode_names_no_address():
    assert manifest()["settings"]["socket_mode_enabled"]
    assert "url" not in str(manifest())
