"""The Python that runs in the browser. worker.js calls `respond`, and nothing else."""

import json
from collections.abc import Callable

from playground.answers.replies import reply_to


def respond(request: str, tell: Callable[[str], None]) -> str:
    """The reply to a request. `tell` gets the events before it. All three are JSON.

    A request has the `question`, and says what it wants: the `answer`, its `explanation` or its
    `proof`. The reply `needs` asks the worker to install a module, and then to ask again.
    """
    asked = json.loads(request)
    try:
        reply = reply_to(asked["question"], asked["want"], lambda event: tell(json.dumps(event)))
    except ModuleNotFoundError as missing:
        reply = {"needs": missing.name}
    return json.dumps(reply)
