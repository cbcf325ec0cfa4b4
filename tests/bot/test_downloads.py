from bot.jobs import Upload
from bot.slack import Slack
from tests.support.site import Site, redirect


def test_a_download_follows_redirects_and_takes_the_token_to_no_other_host():
    with Site({"/blob": "The report"}) as storage:
        pages = {"/files/F1": redirect("/files/F1/download"), "/files/F1/download": redirect(f"{storage.url}/blob")}
        with Site(pages) as slack:
            upload = Upload(id="F1", name="report.txt", size=10, url=f"{slack.url}/files/F1")
            assert Slack("xoxb-test", f"{slack.url}/api").download(upload) == ("report.txt", b"The report")
    tokens = [visit.headers["authorization"] for visit in (*slack.visits, *storage.visits)]
    assert tokens == ["Bearer xoxb-test", "Bearer xoxb-test", None]
