"""Spelling out ligatures, including those for which a font gives no letters."""

import re

UNKNOWN = "\ufffd"
"""Stands for a glyph that has ink, and no character that can be believed."""

_SPELT = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"})
# For each ligature, parts of the words that reports print with it. '.' marks its place, and '^' a word's start.
_SURROUNDINGS = {
    "fi": "pro.t .nanc bene.t de.n de.c ^.scal ^.x ^.rst ^.n ^.gur ^.ve ^.eld ^.l ^.rm con.rm i.ed i.able ni.ca "
    "ssi.ca ti.ca di.ca li.cati ssi.es eci.c con.d pro.l",
    "fl": ".ow ^.oat ^.uct ^.eet ^.oor ^.ex ^.ight in.at in.uen re.ect con.ict",
    "ff": "e.ect a.ect e.ort di.er ^sta. o.er o.set tari. su.er a.air",
    "ffi": "o.ce ^o.cial e.cien su.cien di.cult a.liat tra.c",
    "ti": ".on .ng .ve .vi .es .al ^.me .ty .mat .cal .cip .nu ^.tle n.f r.f",
    "tt": "a.ribut commi.ee ma.er be.er ^se.le wri.en le.er a.end",
    "ft": "^a.er so.ware ^o.en dra. aircra. shi.",
    "tf": "por.olio pla.orm ou.low",
}
_LONGEST_FIRST = sorted(
    ((part.split("."), letters) for letters, parts in _SURROUNDINGS.items() for part in parts.split()),
    key=lambda entry: -len("".join(entry[0])),
)


def spell_out(text: str) -> str:
    """'pro\\ufffdt' and 'proﬁt' as 'profit'. An unknown glyph that makes no known word becomes a space."""
    text = text.translate(_SPELT)
    if UNKNOWN not in text:
        return text
    return "\n".join(" ".join(line.split()) for line in re.sub(UNKNOWN, _letters, text).split("\n"))


def _letters(glyph: re.Match[str]) -> str:
    before = "^" + re.split(r"[^a-z]", glyph.string[max(0, glyph.start() - 20) : glyph.start()].lower())[-1]
    after = glyph.string[glyph.end() : glyph.end() + 20]
    fitting = (letters for (start, end), letters in _LONGEST_FIRST if before.endswith(start) and after.startswith(end))
    return next(fitting, " ")
