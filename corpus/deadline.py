"""Running a coroutine from a thread, up to a deadline.

Only cancelling ends a reply that trickles, since a socket's timeout restarts with every byte. It also hangs up, which
stops the server's work.
"""

import asyncio
import threading
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

_LOOKUPS_AT_ONCE = 64  # Host names are looked up on threads, and some that hang must not hold up the rest.
_STARTING = threading.Lock()

Result = TypeVar("Result")


def run_within(seconds: float, work: Coroutine[None, None, Result]) -> Result:
    """Raises `TimeoutError` at the deadline. All work shares one loop, so clients can keep their connections."""
    with _STARTING:
        loop = _running_loop()
    outcome = asyncio.run_coroutine_threadsafe(work, loop)
    try:
        return outcome.result(seconds)
    finally:
        outcome.cancel()


@cache
def _running_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    loop.set_default_executor(ThreadPoolExecutor(_LOOKUPS_AT_ONCE))
    threading.Thread(target=loop.run_forever, name="deadlines", daemon=True).start()
    return loop
