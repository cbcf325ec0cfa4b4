"""Proving a Slack set-up: the token, each scope, and the socket."""

import json
from contextlib import closing
from queue import Empty, SimpleQueue
from typing import Any

from slack_sdk import WebClient
from slack_sdk.socket_mode import SocketModeClient

from bot.manifest import EVENTS_PATH, SCOPES
from bot.slack import Refusal, Slack, explained
from corpus.model.errors import ServiceError, SettingsError
from footnote.settings import Settings, reveal

_GREETING_SECONDS = 5


def prove_slack(settings: Settings) -> tuple[str, bool]:
    """Say what works, and whether the scopes could be seen. Raises with the first thing to mend."""
    bot_token, app_token = reveal(settings.slack_bot_token), reveal(settings.slack_app_token)
    if not bot_token or not bot_token.startswith("xoxb-"):
        raise SettingsError("Set SLACK_BOT_TOKEN to the bot token (xoxb-...) under OAuth & Permissions.")
    if not (app_token or settings.slack_signing_secret):
        raise SettingsError("Set SLACK_APP_TOKEN for Socket Mode, or SLACK_SIGNING_SECRET for HTTP.")
    if app_token and not app_token.startswith("xapp-"):
        raise SettingsError("Set SLACK_APP_TOKEN to an app-level token (xapp-...) with connections:write.")
    client = Slack(bot_token, settings.slack_api_url).client
    try:
        with explained():
            who = client.auth_test()
    except Refusal as refusal:
        raise _refused("SLACK_BOT_TOKEN", refusal) from None
    if granted := {name.lower(): value for name, value in who.headers.items()}.get("x-oauth-scopes"):
        _check_scopes(granted)
    if app_token:
        _check_socket(client, app_token, who.get("bot_id"))
    mode = "its socket opens" if app_token else f"HTTP on port {settings.port}, at {EVENTS_PATH}"
    scopes = f"all {len(SCOPES)} scopes" if granted else "scopes that Slack's reply does not list"
    return f"@{who.get('user')} in {who.get('team')}, with {scopes}; {mode}", bool(granted)


def _check_scopes(granted: str) -> None:
    if missing := sorted(set(SCOPES) - {scope.strip() for scope in granted.split(",")}):
        remedy = "Paste `footnote manifest` into the app's settings, and reinstall it."
        raise SettingsError(f"The app lacks the scopes {', '.join(missing)}. {remedy}")


def _check_socket(client: WebClient, app_token: str, bot_id: str | None) -> None:
    greeting = _greeting(client, app_token)
    if greeting.get("type") == "disconnect":
        raise SettingsError("Slack closed the socket at once. Turn on Socket Mode in the app's settings.")
    if sockets_app := greeting.get("connection_info", {}).get("app_id"):
        with explained():
            bots_app = client.bots_info(bot=bot_id)["bot"].get("app_id")
        if bots_app != sockets_app:
            raise SettingsError("SLACK_APP_TOKEN and SLACK_BOT_TOKEN belong to different apps. Copy both from one.")


def _greeting(client: WebClient, app_token: str) -> dict[str, Any]:
    """Slack's first message on a new socket, if any. An event is not acknowledged, so Slack sends it again."""
    messages: SimpleQueue[str] = SimpleQueue()
    socket = SocketModeClient(
        app_token, None, client, auto_reconnect_enabled=False, on_message_listeners=[messages.put]
    )
    try:
        with closing(socket), explained():
            socket.wss_uri = client.apps_connections_open(app_token=app_token)["url"]
            socket.connect()
            if not socket.is_connected() and messages.empty():
                raise ServiceError("Slack's socket does not open. Let WebSockets to Slack through any firewall.")
            return dict(json.loads(messages.get(timeout=_GREETING_SECONDS)))
    except Refusal as refusal:
        raise _refused("SLACK_APP_TOKEN", refusal) from None
    except Empty:
        return {}


def _refused(variable: str, refusal: Refusal) -> SettingsError:
    return SettingsError(f"Slack refuses {variable} ({refusal.code}). Copy it again from the app.")
