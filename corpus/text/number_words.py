"""Small numbers in words."""

ONES = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
)  # fmt: skip
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
WORD_VALUES = {word: value for value, word in enumerate(ONES)} | {word: 10 * at for at, word in enumerate(TENS, 2)}
UNDER_100 = rf"(?:(?:{'|'.join(TENS)})(?:[\s-]?(?:{'|'.join(ONES[1:10])}))?|{'|'.join(ONES)})\b"
"""A pattern for 'six' or 'fifty-two'."""
ORDINALS = {"first": 1, "1st": 1, "second": 2, "2nd": 2, "third": 3, "3rd": 3, "fourth": 4, "4th": 4}


def count(text: str) -> int:
    """The number that digits give, or words that match `UNDER_100`."""
    if text.isdigit():
        return int(text)
    words = text.lower()
    tens = next((word for word in TENS if words.startswith(word)), "")
    return WORD_VALUES.get(tens, 0) + WORD_VALUES.get(words.removeprefix(tens).strip().lstrip("-"), 0)
