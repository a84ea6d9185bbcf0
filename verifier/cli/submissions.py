"""A hint for a class's file that was given as one strategy."""

from strategies.errors import excerpt


def notes_on_joined_lines(*_: object) -> tuple[str, ...]:
    return ()


def hint_on_unreadable_file(argument: str, text: str) -> str | None:
    if not argument.startswith("@") or "\n" not in text.strip():
        return None
    file = excerpt(argument.removeprefix("@"))
    return f"If each line is a sequence of its own, write: bunny verify BOARD --each {file}"
