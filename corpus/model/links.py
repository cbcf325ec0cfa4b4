"""Web addresses as they may be shown: without the passwords and tokens that people's addresses carry."""

import re
from urllib.parse import urlsplit

_USER = re.compile(r"(?<=://)[^/?#]*@")
_CREDENTIAL_NAME = re.compile(r"token|key|secret|sig|auth|pass|pwd|session|credential|jwt|access|ticket|code", re.I)
_RANDOM = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}|(?=[a-z]*\d)(?=\d*[a-z])[a-z0-9]{15,}", re.IGNORECASE)


def without_password(url: str) -> str:
    return _USER.sub("", url, count=1)


def bare_link(url: str) -> str:
    """An address that a person gave, less all that could open more than its own document.

    A token can go by any name, so the whole query goes. Under a folder with a random name, only the site is left.
    """
    link = re.split("[?#;]", without_password(url))[0]
    steps = link.split("/")
    site, folders = steps[:3], steps[3:-1]
    return "/".join(site) if any(map(_RANDOM.search, folders)) else link


def story_link(url: str) -> str:
    """A link that a publisher gave. Its query may be what names the story, so only a subscriber's credentials go."""
    if "?" not in url:
        return url
    parts = urlsplit(url)
    kept = (field for field in parts.query.split("&") if not _CREDENTIAL_NAME.search(field.partition("=")[0]))
    return parts._replace(query="&".join(kept)).geturl()
