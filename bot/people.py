"""Who people are to the workspace. Where Slack will not say, someone is a guest and of another organisation."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.jobs import Caller
from bot.slack import Payload, Refusal, Slack
from corpus.store.people import People

_MOST_LOOK_UPS = 20  # For more people than this, the list of everyone takes fewer calls.
_LONGEST_NAME = 40
_MOST_REMEMBERED = 500

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    guest: bool
    colleague: bool
    """Of this workspace, or of a sister workspace in its Enterprise Grid."""
    admin: bool


class Roster:
    """Looks people up in Slack. One is shared by all of a worker's tasks."""

    def __init__(self, slack: Slack, people: People) -> None:
        self._slack = slack
        self._people = people
        self._members: dict[str, tuple[datetime, list[str]]] = {}

    def person(self, user: str, team: str, enterprise: str | None = None) -> Person:
        """As they are at this moment."""
        record = self._record(user)
        in_grid = record.get("enterprise_user") or {}
        is_ours = record.get("team_id") == team or team in in_grid.get("teams", ())
        is_sisters = bool(enterprise) and enterprise in (in_grid.get("enterprise_id"), record.get("enterprise_id"))
        colleague = (is_ours or is_sisters) and not record.get("is_stranger")
        admin = (is_ours and _is_admin(record)) or (colleague and _is_admin(in_grid))
        name = record.get("real_name") or (record.get("profile") or {}).get("real_name") or record.get("name")
        shown = " ".join(name.split())[:_LONGEST_NAME] if name else f"Slack user {user}" * bool(record)
        return Person(shown, _is_guest(record), colleague, admin)

    def caller(self, caller: Caller) -> Person:
        return self.person(caller.user, caller.team, caller.enterprise)

    def members(self, channel: str, since: datetime) -> list[str]:
        """Who is in a conversation, by a list made after `since`. So a burst of questions shares its look-ups."""
        known = self._members.get(channel)
        if known is None or known[0] < since:
            if len(self._members) > _MOST_REMEMBERED:
                self._members.clear()
            known = self._members[channel] = datetime.now(UTC), self._slack.members(channel)
        return known[1]

    def guest_channels(self, readers: Iterable[str]) -> frozenset[str] | None:
        """The public channels that all the guests among some readers belong to. None if there are no guests."""
        common = None
        for guest in self._guests(sorted(set(readers))):
            try:
                theirs = frozenset(self._slack.public_channels(guest))
            except Refusal:
                theirs = frozenset()
            if not (common := theirs if common is None else common & theirs):
                break
        return common

    def refresh(self) -> None:
        """Look everyone up at once, so that no question waits for it."""
        with suppress(Refusal):
            self._people.note({record["id"]: _is_guest(record) for record in self._slack.everyone()})

    def forget(self, user: str) -> None:
        self._people.forget(user)

    def _guests(self, users: list[str]) -> list[str]:
        known = self._people.guests_among(users)
        if len(users) - len(known) > _MOST_LOOK_UPS:
            self.refresh()
            known = self._people.guests_among(users)
        for user in users:
            if user not in known and (record := self._record(user)):
                known[user] = _is_guest(record)
                self._people.note({user: known[user]})
        return [user for user in users if known.get(user, True)]

    def _record(self, user: str) -> Payload:
        try:
            return self._slack.person(user)
        except Refusal as refusal:
            logger.warning("Someone is taken for a guest, since Slack will not describe them. %s", refusal)
            return {}


def _is_guest(record: Payload) -> bool:
    return not record or any(map(record.get, ("is_restricted", "is_ultra_restricted", "is_stranger")))


def _is_admin(record: Payload) -> bool:
    return bool(record.get("is_admin") or record.get("is_owner"))
