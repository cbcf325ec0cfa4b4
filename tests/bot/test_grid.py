"""An Enterprise Grid: people of a sister workspace are colleagues."""

import pytest

from tests.support.reports import Report
from tests.support.slack_api import SlackApi
from tests.support.workspace import OUTSIDER, Conversation, seen

GRID, SISTER, COUSIN = "E0GRID", "T0SISTER", "U0COUSIN"


@pytest.fixture(scope="module")
def api():
    with SlackApi() as api:
        api.enterprise = GRID
        api.users[COUSIN] = {"team_id": SISTER, "enterprise_user": {"enterprise_id": GRID, "teams": [SISTER]}}
        yield api


def test_a_colleague_in_a_sister_workspace_reads_and_adds(workspace, channel):
    assert "$4,812 million" in seen(channel.ask("TDWK revenue 2024", user=COUSIN))
    assert "Added" in seen(channel.upload("glass.html", Report("Zennor Glass", "ZNRG").html(), user=COUSIN))
    from_their_side = Conversation(workspace, channel.id, SISTER, COUSIN)
    assert "Zennor" in seen(from_their_side.command("list"))


def test_another_organisation_stays_outside(workspace):
    shared = workspace.channel(shared=True)
    assert "4,812" not in seen(shared.ask("TDWK revenue 2024", user=COUSIN))
    assert "Watching" in seen(shared.ask("watch TDWK", user=COUSIN))
    assert "Only members" in seen(shared.ask("unwatch TDWK", user=OUTSIDER))
