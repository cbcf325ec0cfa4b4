"""People in a Slack workspace, and the requests by which Slack tells the app what they do."""

import json
import time
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

from slack_sdk.signature import SignatureVerifier

from bot.manifest import CHECK_SHORTCUT
from tests.support import block_kit
from tests.support.slack_api import BOT_USER, SIGNING_SECRET, TEAM

ANALYST, COLLEAGUE, ADMIN, OUTSIDER = "U0ANALYST", "U0COLLEAGUE", "U0ADMIN", "U0OUTSIDER"
PARTNER = "T0PARTNER"
PATIENCE_SECONDS = 120

_THUMBS = {"👍": "positive_button", "👎": "negative_button"}
_direct = build_opener(ProxyHandler({}))


def until(condition, what="the condition", pause=0.02):
    """Wait for `condition()` to give something, and return that. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"Gave up waiting for {what}")
        time.sleep(pause)
    return result


def request(url, body=None, headers=None):
    """The status and body of the response."""
    try:
        with _direct.open(Request(url, body, headers or {}), timeout=PATIENCE_SECONDS) as response:
            return response.status, response.read()
    except HTTPError as error:
        with error:
            return error.code, error.read()


def send_signed(origin, kind, payload, *, retry=0, secret=SIGNING_SECRET, age=0):
    """Deliver a request as in HTTP mode, and give the status of its acknowledgement."""
    form = {"payload": json.dumps(payload)} if kind == "interactive" else payload
    body = json.dumps(payload) if kind == "events_api" else urlencode(form)
    stamp = str(int(time.time()) - age)
    headers = {
        "Content-Type": "application/json" if kind == "events_api" else "application/x-www-form-urlencoded",
        "X-Slack-Request-Timestamp": stamp,
        "X-Slack-Signature": SignatureVerifier(secret).generate_signature(timestamp=stamp, body=body),
        **({"X-Slack-Retry-Num": str(retry), "X-Slack-Retry-Reason": "http_timeout"} if retry else {}),
    }
    return request(f"{origin}/slack/events", body.encode(), headers)[0]


def send_over_socket(api, kind, payload, *, retry=0):
    """Deliver a request as in Socket Mode, and give the id under which `api.acks` will have its acknowledgement."""
    end = until(lambda: next((end for end in api.sockets if end.is_open), None), "a socket")
    envelope = {"envelope_id": f"envelope-{api.number()}", "type": kind, "payload": payload, "retry_attempt": retry}
    end.send({**envelope, "accepts_response_payload": kind != "events_api"})
    return envelope["envelope_id"]


class Workspace:
    """Each action is delivered by `deliver(kind, payload)`, and returns once `settle()` has."""

    def __init__(self, api, deliver, settle):
        self.api, self.deliver, self.settle = api, deliver, settle
        api.users |= {ADMIN: {"is_admin": True}, OUTSIDER: {"team_id": PARTNER, "is_admin": True}}
        api.users |= {ANALYST: {"real_name": "Ana Lyst"}, COLLEAGUE: {"real_name": "Cole League"}}

    def guest(self, *channels):
        """A new guest, who belongs to these channels."""
        user = f"U{self.api.number()}GUEST"
        self.api.users[user] = {"real_name": "Gus Guest", "is_restricted": True}
        for channel in channels:
            self.api.members[channel.id].add(user)
        return user

    def tell(self, **event):
        return self.act("events_api", self.envelope(event))

    def channel(self, *, private=False, shared=False, joined=True, team=TEAM):
        channel = f"C{self.api.number():06}"
        self.api.channels[channel] = {"is_private": private, "is_ext_shared": shared, "is_member": joined}
        return Conversation(self, channel, team)

    def direct(self, user=ANALYST):
        return Conversation(self, self.api.direct_channel(user), TEAM, user)

    def file(self, name, data):
        file_id = f"F{self.api.number()}"
        file = {"id": file_id, "name": name, "size": len(data)}
        file["url_private_download"] = f"{self.api.origin}/files/{file_id}"
        self.api.files[file_id] = {**file, "data": data}
        return file

    def delete_file(self, file):
        del self.api.files[file["id"]]
        self.act("events_api", self.envelope({"type": "file_deleted", "file_id": file["id"]}))

    def home(self, user=ANALYST):
        event = {"type": "app_home_opened", "user": user, "channel": self.api.direct_channel(user), "tab": "home"}
        self.act("events_api", self.envelope(event))
        return self.api.homes[user]

    def envelope(self, event, team=TEAM, shared=False):
        return {
            "type": "event_callback",
            "team_id": team,
            "event_id": f"Ev{self.api.number()}",
            "event": event,
            "authorizations": [{"team_id": team, "user_id": BOT_USER, "is_bot": True, "is_enterprise_install": False}],
            "is_ext_shared_channel": shared,
        }

    def act(self, kind, *payloads):
        """Deliver requests, and give what the bot has posted anywhere by the time that it is done with them."""
        before = len(self.api.messages)
        for payload in payloads:
            self.deliver(kind, payload)
        self.settle()
        return [message for message in self.api.messages[before:] if "bot_id" in message]


class Conversation:
    def __init__(self, workspace, channel, team, user=ANALYST):
        self.workspace, self.api, self.id, self.team, self._user = workspace, workspace.api, channel, team, user

    def write(self, text, *, user=None, thread=None, **more):
        """A message in Slack, of which the app has not been told. '@Footnote' in it is a mention."""
        user = user or self._user
        post = {"channel": self.id, "user": user, "user_team": self._team_of(user), "thread_ts": thread, **more}
        subtype = {"subtype": "file_share"} if "files" in more else {}
        return self.api.keep({**post, **subtype, "text": text.replace("@Footnote", f"<@{BOT_USER}>")})

    def events(self, message):
        """What Slack sends about a message: for a mention in a channel, two events."""
        info = self.api.channels[self.id]
        kind = "im" if info.get("is_im") else "group" if info["is_private"] else "channel"
        event = {**message, "type": "message", "channel_type": kind}
        if "edited" in message:
            change = {"subtype": "message_changed", "message": dict(message), "ts": message["edited"]["ts"]}
            event = {"type": "message", "channel": self.id, "channel_type": kind, **change}
        mention = [{**message, "type": "app_mention"}] if BOT_USER in message["text"] and kind != "im" else []
        return [
            self.workspace.envelope(each, self.team, info.get("is_ext_shared", False)) for each in (*mention, event)
        ]

    def say(self, text, **options):
        """Post a message, and give the bot's replies."""
        return self.workspace.act("events_api", *self.events(self.write(text, **options)))

    def ask(self, text, **options):
        """Mention the bot, and give its one reply."""
        (reply,) = self.say(f"@Footnote {text}", **options)
        return reply

    def edit(self, message, text, *, after=60):
        edited = {"user": message["user"], "ts": f"{float(message['ts']) + after:.6f}"}
        message.update(text=text.replace("@Footnote", f"<@{BOT_USER}>"), edited=edited)
        return self.events(message)

    def upload(self, name, data, text="", **options):
        return self.ask(text, files=[self.workspace.file(name, data)], **options)

    def command(self, text, *, user=None, expired=False):
        """Use the slash command, and give its one reply."""
        user = user or self._user
        where = {"team_id": self.team, "channel_id": self.id, "user_id": user}
        payload = {"command": "/footnote", "text": text, **where, **self._interaction(user, expired)}
        (reply,) = self.workspace.act("slash_commands", payload)
        return reply

    def press(self, message, label, *, user=None):
        """Use the button or option whose label starts so, or else type it, and give the bot's replies."""
        action = {**_action(message, label), "action_ts": f"{time.time():.0f}.{self.api.number():06}"}
        where = {"view": message} if message.get("type") == "home" else {"channel": {"id": self.id}, "message": message}
        payload = {"type": "block_actions", "actions": [action], **where}
        return self.workspace.act("interactive", self._by(user or self._user, payload))

    def shortcut(self, message, *, user=None):
        payload = {
            "type": "message_action",
            "callback_id": CHECK_SHORTCUT,
            "channel": {"id": self.id},
            "message": message,
        }
        (reply,) = self.workspace.act("interactive", self._by(user or self._user, payload))
        return reply

    def replies(self, thread=None):
        ours = (message for message in self.api.by_channel[self.id] if "bot_id" in message)
        return [message for message in ours if thread in (None, message.get("thread_ts"))]

    def _by(self, user, payload):
        who = {"team": {"id": self.team}, "user": {"id": user, "team_id": self._team_of(user)}}
        return {**payload, **who, **self._interaction(user)}

    def _team_of(self, user):
        return self.api.users.get(user, {}).get("team_id", self.team)

    def _interaction(self, user, expired=False):
        name = str(self.api.number())
        if not expired:
            self.api.responses[name] = (self.id, user)
        return {"trigger_id": f"trigger-{name}", "response_url": f"{self.api.origin}/respond/{name}"}


def labels(message):
    return [part["text"]["text"] for part in block_kit.parts(message.get("blocks")) if part.get("type") == "button"]


def seen(message):
    """What a reader sees of a message."""
    return block_kit.shown(message["blocks"]) if message.get("blocks") else message["text"]


def _action(message, label):
    for element in block_kit.parts(message["blocks"]):
        if element.get("type") == "button" and element["text"]["text"].startswith(label):
            return element
        if element.get("type") == "feedback_buttons" and label in _THUMBS:
            return {"type": element["type"], "action_id": element["action_id"], **element[_THUMBS[label]]}
        if element.get("type") == "plain_text_input":
            return {"type": element["type"], "action_id": element["action_id"], "value": label}
        for option in element.get("options", ()):
            if option["text"]["text"].startswith(label):
                return {"type": "static_select", "action_id": element["action_id"], "selected_option": option}
    raise AssertionError(f"No button {label!r} among {labels(message)}")
