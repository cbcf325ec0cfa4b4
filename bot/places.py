"""Where a reply will land, which decides what it may draw on. What Slack does not say is taken at its most guarded."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

from bot.jobs import Caller
from bot.people import Roster
from bot.slack import Payload, Refusal, Slack
from corpus.model.audience import Audience
from corpus.store.threads import slack_thread_key

_SHARED = ("is_ext_shared", "is_pending_ext_shared")
_PRIVATE = ("is_private", "is_group", "is_im", "is_mpim")


@dataclass(frozen=True, slots=True)
class Place:
    team: str
    channel: str
    private: bool
    shared: bool
    """People of another organisation can read it."""
    joined: bool | None = True
    """The bot can post there. None if Slack will not say."""
    archived: bool = False
    guest_channels: frozenset[str] | None = None
    """Where guests can read it, the public channels that all of them belong to."""

    @property
    def audience(self) -> Audience:
        return Audience.conversation(
            self.team, self.channel, private=not self.lends, shared=self.shared, guest_channels=self.guest_channels
        )

    @property
    def lends(self) -> bool:
        """Whether what is added here serves the whole workspace."""
        return not (self.private or self.archived)

    @property
    def is_direct(self) -> bool:
        """Whether it is one person's conversation with the bot."""
        return self.channel.startswith("D")

    def thread_key(self, thread: str) -> str:
        """A thread starts afresh once outsiders come in, since what it remembers may be from the team's documents."""
        has_outsiders = self.shared or self.guest_channels is not None
        return slack_thread_key(self.team, self.channel, thread) + ":shared" * has_outsiders


class Places:
    """Asks Slack what a conversation is, and who can read it."""

    def __init__(self, slack: Slack, roster: Roster) -> None:
        self._slack = slack
        self._roster = roster

    def look_up(self, team: str, channel: str, *, shared: bool | None = None) -> Place:
        """A conversation as it is now. `shared` is what is already known, and can only narrow it."""
        return self._with_guests(self.describe(team, channel, shared=shared), datetime.now(UTC), None)

    def of(self, caller: Caller, asked_at: datetime, *, reads_only: bool) -> Place:
        """Reading depends only on who is present, so an event that tells of other organisations saves a look-up."""
        # Slack offers an app's commands and shortcuts to its own organisation alone, and they are answered privately
        # wherever the bot cannot look.
        shared = bool(caller.shared) or caller.outsider
        if reads_only and caller.shared is not None:
            place = Place(caller.team, caller.channel, caller.private is not False, shared)
        else:
            place = self.describe(caller.team, caller.channel, private=caller.private, shared=shared)
        return self._with_guests(place, asked_at, caller.user)

    def describe(self, team: str, channel: str, *, private: bool | None = None, shared: bool | None = None) -> Place:
        """As `look_up`, without asking about guests. So no reply may go by it."""
        info: Payload
        try:
            info, hidden = self._slack.conversation(channel), False
        except Refusal as refusal:
            info, hidden = {}, refusal.code == "channel_not_found"
        if not info:
            return Place(team, channel, private is not False, shared is not False, False if hidden else None)
        is_private, is_shared = any(map(info.get, _PRIVATE)), any(map(info.get, _SHARED))
        joined, archived = info.get("is_member", True), bool(info.get("is_archived"))
        return Place(team, channel, private or is_private, shared or is_shared, joined, archived)

    def _with_guests(self, place: Place, since: datetime, asker: str | None) -> Place:
        if place.shared:
            return place
        readers = [asker] if asker else []
        # Where the bot cannot post, only the asker gets the reply.
        if not (asker and (place.is_direct or place.joined is False)):
            try:
                readers += self._roster.members(place.channel, since)
            except Refusal:
                return replace(place, guest_channels=frozenset())
        return replace(place, guest_channels=self._roster.guest_channels(readers))
