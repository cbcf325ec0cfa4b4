"""The words and abbreviations for powers of ten."""

POWERS = {
    word: power
    for power, words in {
        3: "thousand k tsd thou ths",
        5: "lakh lac",
        6: "million m mm mn mil mill mio mln",
        7: "crore cr",
        9: "billion b bn bil bln mrd md",
        12: "trillion t tn",
    }.items()
    for word in words.split()
}


def power_of(word: str) -> int:
    """6 for 'Millions' or 'Mio.', and 0 for no word at all."""
    word = word.lower().rstrip(".")
    return POWERS.get(word) or POWERS.get(word.removesuffix("s"), 0)
