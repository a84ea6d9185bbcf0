"""The process in which a user's Python file runs. It serves one run after another.

Requests and replies are marshalled dictionaries; a reply comes after its length. They travel on
private copies of standard input and output, so nothing that the code reads or prints meets them.
"""

import marshal
import operator
import os
import signal
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from itertools import islice
from numbers import Real
from pathlib import Path
from queue import SimpleQueue
from types import CodeType, ModuleType
from typing import Any, BinaryIO

from strategies.errors import InputError, excerpt
from strategies.limits import MAX_CHECKS
from verifier.code.patching import is_in_a_library
from verifier.code.recording import Recording, Request
from verifier.code.refusals import failure_at_import
from verifier.code.shapes import Run, Shape

LENGTH_BYTES = 8
_STDIN, _STDOUT, _STDERR = 0, 1, 2
# The user's file is loaded under this name, not "__main__", so a guarded script is idle.
_MODULE_NAME = "bunny_strategy"


def main() -> None:
    incoming = os.fdopen(os.dup(_STDIN), "rb")
    replies = os.fdopen(os.dup(_STDOUT), "wb")
    # The user's code gets an empty input, and all that it prints goes to standard error.
    os.dup2(os.open(os.devnull, os.O_RDONLY), _STDIN)
    os.dup2(_STDERR, _STDOUT)
    sys.stdout = sys.stderr
    # The user's file may have a `strategies.py` or a `verifier.py` of its own beside it.
    for name in list(sys.modules):
        if name.partition(".")[0] in ("strategies", "verifier"):
            del sys.modules[name]
    requests: SimpleQueue[dict[str, Any]] = SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    while True:
        recording = _serve(requests.get())
        reply = marshal.dumps({**vars(recording), "draws": list(map(tuple, recording.draws))})
        # The code may have closed or replaced the stream.
        with suppress(OSError, ValueError, AttributeError):
            sys.stderr.flush()
        replies.write(len(reply).to_bytes(LENGTH_BYTES) + reply)
        replies.flush()


def _listen(incoming: BinaryIO, requests: SimpleQueue[dict[str, Any]]) -> None:
    """Pass requests on. When the parent is gone, end this process even if the code hangs."""
    with suppress(EOFError):
        while True:
            requests.put(marshal.load(incoming))
    if hasattr(os, "killpg"):
        # The parent made this process the leader of a group of its own.
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(1)


def _serve(job: dict[str, Any]) -> Recording:
    """Do one run, and undo what the code changed that could affect the next."""
    sys.path[:] = [job["folder"], *job["path"]]
    sys.argv = [job["file"]]
    modules_before = set(sys.modules)
    directory_before = Path.cwd()
    recording = _record(job)
    os.chdir(directory_before)
    _forget_users_modules(set(sys.modules) - modules_before)
    has_loaded_a_library = bool(set(sys.modules) - modules_before)
    if has_loaded_a_library and recording.other_source is not None:
        # Some libraries draw as they load. A run that finds them loaded shows what the code does.
        return _serve(job)
    return recording


def _record(job: dict[str, Any]) -> Recording:
    file = job["file"]
    module = ModuleType(_MODULE_NAME)
    sys.modules[_MODULE_NAME] = module
    module.__file__ = file
    run = Run(Request(*job["request"]), vars(module), Shape(*job["shape"]))
    # The file is loaded as a part of the run, since it may draw or read the clock as it loads.
    with run.surroundings():
        try:
            exec(_compiled(job["source"], file), vars(module))
        except BaseException as error:
            return Recording(failure=failure_at_import(error, file))
        target = getattr(module, job["name"], None)
        if not callable(target):
            kind = "class" if run.shape.method else "function"
            return Recording(failure=_no_such_name(module, file, job["name"], kind))
        try:
            run.play(target)
        except BaseException as error:
            run.fail(error, file)
        _make_plain(run, file)
    return run.recording


@cache
def _compiled(source: str, file: str) -> CodeType:
    return compile(source, file, "exec")


def _no_such_name(module: ModuleType, file: str, name: str, kind: str) -> str:
    defined = {
        defined_name: value
        for defined_name, value in vars(module).items()
        if callable(value) and getattr(value, "__module__", None) == _MODULE_NAME
    }
    message = f"{excerpt(file)} has no {kind} named {name}"
    for class_name, value in defined.items():
        if isinstance(value, type) and name in vars(value):
            return f"{message}. For the method, write --python {excerpt(file)}:{class_name}.{name}"
    if defined:
        return f"{message}; it has {excerpt(', '.join(defined))}"
    return message


def _make_plain(run: Run, file: str) -> None:
    """Turn the rounds into built-in values, which are all that can be sent."""
    recording = run.recording
    if recording.text is not None:
        recording.text = _plain_text(recording.text)
    if set(map(type, recording.rounds)) == {int}:
        return
    for at, checks in enumerate(recording.rounds):
        if type(checks) is not int:
            try:
                recording.rounds[at] = _plain(checks, at + 1)
            except BaseException as error:
                del recording.rounds[at:]
                recording.goes_on = False
                run.fail(error, file)
                return


def _plain_text(text: str) -> str:
    """The characters as a `str` itself. A subclass, such as NumPy's, cannot be marshalled."""
    return "".join(text)


def _plain(value: Any, round_number: int) -> object:
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return _plain_text(value)
    if isinstance(value, Iterable):
        items = [_plain(item, round_number) for item in islice(value, MAX_CHECKS + 1)]
        # A tuple or a frozen set may be the name of one hole.
        if isinstance(value, tuple):
            return tuple(items)
        return frozenset(items) if isinstance(value, frozenset) else items
    if hasattr(value, "__index__"):
        return operator.index(value)
    if isinstance(value, Real):
        return float(value)
    raise InputError(f"round {round_number} names a {type(value).__name__}, which is not a hole")


def _forget_users_modules(names: Iterable[str]) -> None:
    """The user's own modules are loaded afresh for each run, so that no run affects the next."""
    users_own = [name for name in names if name == _MODULE_NAME or _is_users_own(name)]
    for name in users_own:
        del sys.modules[name]


def _is_users_own(module_name: str) -> bool:
    """Whether it is Python source, or a folder of it, that is not part of a library."""
    module = sys.modules[module_name]
    file = getattr(module, "__file__", None)
    if file is None:
        # A folder with no __init__.py is a module too, and it holds on to the modules inside it.
        places = list(getattr(module, "__path__", ()))
    else:
        places = [file] if str(file).endswith(".py") else []
    return any(not is_in_a_library(str(place)) for place in places)
