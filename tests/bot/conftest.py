from tests.support.slack_fixtures import api, channel, deployment, edgar, origin, own_settings, workspace

__all__ = ["api", "channel", "deployment", "edgar", "origin", "own_settings", "workspace"]
