"""The manifest that creates the Slack app."""

COMMAND = "/footnote"
CHECK_SHORTCUT = "check_numbers"
EVENTS_PATH = "/slack/events"

_DESCRIPTION = "Exact, cited figures from SEC filings, earnings calls and news"
_CONVERSATIONS = ("channels", "groups", "im", "mpim")
SCOPES = (
    "app_mentions:read",
    "chat:write",
    "commands",
    "files:read",
    "files:write",
    "im:write",  # A reply goes to the asker directly where the bot may not post.
    "users:read",  # Who is an admin, a guest, or of another organisation.
    *(f"{kind}:history" for kind in _CONVERSATIONS),  # Follow-ups without a mention, and drafts to check.
    *(f"{kind}:read" for kind in _CONVERSATIONS),  # Whether a conversation is private or shared, and who is in it.
)
CHANNEL_EVENTS = tuple(
    f"{kind}_{change}" for kind in ("channel", "group") for change in ("archive", "unarchive", "deleted")
)
_EVENTS = (
    "app_home_opened",
    "app_mention",
    "channel_id_changed",
    "file_deleted",
    "user_change",
    *CHANNEL_EVENTS,
    *(f"message.{kind}" for kind in _CONVERSATIONS),
)


def manifest(url: str | None = None, *, agent: bool = False) -> dict[str, object]:
    """The manifest for HTTP mode at the public address `url`, or for Socket Mode when there is none.

    With `agent` the app also has the assistant pane, which not every Slack plan offers.
    """
    endpoint = url and url.rstrip("/").removesuffix(EVENTS_PATH) + EVENTS_PATH
    request_url = {"request_url": endpoint} if endpoint else {}
    command = {
        "command": COMMAND,
        "description": "Ask a question, add filings or watch a company",
        "usage_hint": "QUESTION | ingest TICKER | list | watch TICKER | help",
        "should_escape": False,
        **({"url": endpoint} if endpoint else {}),
    }
    shortcut = {
        "name": "Check these numbers",
        "type": "message",
        "callback_id": CHECK_SHORTCUT,
        "description": "Check each figure against the filings",
    }
    return {
        "display_information": {
            "name": "Footnote",
            "description": _DESCRIPTION,
            "background_color": "#1f2d3d",
        },
        "features": {
            **({"agent_view": {"agent_description": _DESCRIPTION}} if agent else {}),
            "app_home": {
                "home_tab_enabled": True,
                "messages_tab_enabled": True,
                "messages_tab_read_only_enabled": False,
            },
            "bot_user": {"display_name": "Footnote", "always_online": True},
            "shortcuts": [shortcut],
            "slash_commands": [command],
        },
        "oauth_config": {"scopes": {"bot": sorted([*SCOPES, *["assistant:write"] * agent])}},
        "settings": {
            "event_subscriptions": {**request_url, "bot_events": sorted(_EVENTS)},
            "interactivity": {"is_enabled": True, **request_url},
            "org_deploy_enabled": False,
            "socket_mode_enabled": not endpoint,
            "token_rotation_enabled": False,
        },
    }
