"""The cues in `cues.toml`, as patterns."""

import re
import tomllib
from importlib.resources import files

from corpus.model.dates import MONTH

CUES = tomllib.loads(files(__package__).joinpath("cues.toml").read_text(encoding="utf-8"))
_PARTS = {"month": MONTH} | {name: "".join(pieces) for name, pieces in CUES.pop("parts").items()}


def cue(name: str) -> re.Pattern[str]:
    source = "|".join("".join(pieces) for pieces in CUES[name]["any"])
    return re.compile(re.sub(r"\{([a-z]+)\}", lambda part: _PARTS[part[1]], source), re.IGNORECASE)
