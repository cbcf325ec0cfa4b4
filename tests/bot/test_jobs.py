"""Whole jobs in a channel."""

from tests.support.reports import Report
from tests.support.workspace import seen


def test_a_saved_group_gives_a_comp_sheet_in_its_own_channel_only(deployment, workspace):
    deployment.add("a.html", Report("Corvane Ropes", "CRVN", 2024, (1870, 1644)).html())
    deployment.add("b.html", Report("Dunmarrow Kilns", "DNMK", 2024, (2093, 1870)).html())
    ours, theirs = workspace.channel(), workspace.channel()
    assert "Saved." in seen(ours.ask("save CRVN and DNMK as makers"))
    text = seen(ours.ask("comps for makers"))
    assert all(part in text for part in ("1,870", "2,093", "Peer group “makers”"))
    assert "2,093" not in seen(theirs.ask("comps for makers"))
    assert "Forgotten" in seen(ours.ask("forget makers"))
