"""Every exception of ours. A message names the cause and the remedy, and is fit to show to a user."""


class FootnoteError(Exception):
    """The root of our exceptions."""


class SettingsError(FootnoteError):
    """A setting is missing or makes no sense."""


class InputError(FootnoteError):
    """What a user gave cannot be taken. Trying again will not help."""


class ServiceError(FootnoteError):
    """Something that we depend on is down or refusing. Trying again later may help."""


class DamageError(FootnoteError):
    """A document's stored rows cannot be read back. Trying again will not help."""
