"""bunny prove --python and --run"""

from pathlib import Path
from typing import Any

from strategies.errors import InputError
from verifier.api.prove.code import prove_code
from verifier.cli.output import exit_code, show
from verifier.cli.progress import progress_line
from verifier.code.sources import Code


def answer_for_code(code: Code, as_json: bool, outputs: list[Path | None], **options: Any) -> int:
    if any(outputs):
        raise InputError(
            "code is never proved for every N, so there is no file to write. Leave the option out"
            " to get a text that fits the code, then prove that text"
        )
    with progress_line() as progress:
        verdict = prove_code(code, progress=progress, **options)
    show(verdict, as_json)
    return exit_code(verdict)
