"""The error for bad input, shared by every layer."""

# How many characters a message shows on each side of a fault.
_CONTEXT = 36


class InputError(ValueError):
    """The input is wrong, ambiguous or past a limit. The message names the cause."""


class TooManyChecks(InputError):
    """Round number `round` has `checks` checks, which is more than the game allows."""

    def __init__(self, message: str, round: int = 0, checks: int = 0) -> None:
        super().__init__(message)
        self.round = round
        self.checks = checks


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def printable(text: object) -> str:
    """The text with control characters spelled out, so that it cannot steer a terminal."""
    return "".join(char if char.isprintable() else _escaped(char) for char in str(text))


def _escaped(character: str) -> str:
    """The character as Python writes it in a string, without the quotes."""
    return ascii(character)[1:-1]


def excerpt(value: object) -> str:
    """The user's value, short enough to quote in a message. The end is kept, for file names."""
    text = str(value)
    if len(text) > 3 * _CONTEXT:
        text = f"{text[:_CONTEXT]}...{text[-2 * _CONTEXT :]}"
    return printable(text)


def error_at(text: str, position: int, cause: str) -> InputError:
    """An error that shows the line of `text` with a caret under `position`."""
    line_start = text.rfind("\n", 0, position) + 1
    line_end = (text + "\n").find("\n", position)
    left = max(line_start, position - _CONTEXT)
    right = min(line_end, position + _CONTEXT)
    before = printable(text[left:position].replace("\t", " "))
    after = printable(text[position:right].replace("\t", " "))
    if left > line_start:
        before = "..." + before
    if right < line_end:
        after += "..."
    line = text.count("\n", 0, position) + 1
    place = f"line {line}: " if "\n" in text.strip() else ""
    return InputError(f"{place}{cause}\n  {before}{after}\n  {' ' * len(before)}^")
