"""Fixtures for tests that go through Slack. Each module gets its own library, server and worker."""

import pytest

from tests.support.deployment import Deployment
from tests.support.edgar import EdgarStandIn
from tests.support.reports import Report
from tests.support.slack_api import SlackApi

TIDEWRACK = Report("Tidewrack Marine", "TDWK")
QUILLMOOR = Report("Quillmoor Optics", "QLMR", revenue=(7305, 6840, 6119))


@pytest.fixture(scope="module")
def api():
    with SlackApi() as api:
        yield api
    assert api.violations == []


@pytest.fixture(scope="module")
def edgar():
    with EdgarStandIn() as edgar:
        yield edgar


@pytest.fixture(scope="module")
def own_settings():
    return {}


@pytest.fixture(scope="module")
def deployment(api, own_settings, tmp_path_factory):
    """A library in which the operator has put one report as HTML and one as PDF."""
    with Deployment(api, tmp_path_factory.mktemp("home"), **own_settings) as deployment:
        deployment.add("tidewrack.html", TIDEWRACK.html())
        deployment.add("quillmoor.pdf", QUILLMOOR.pdf())
        yield deployment


@pytest.fixture(scope="module")
def origin(deployment):
    with deployment.here() as origin:
        yield origin


@pytest.fixture(scope="module")
def workspace(deployment, origin):
    return deployment.workspace(origin)


@pytest.fixture
def channel(workspace):
    return workspace.channel()
