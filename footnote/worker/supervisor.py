"""The worker that `footnote serve` runs inside itself.

It is a process of its own, at a lower priority. As threads beside the listeners, busy jobs would hold the interpreter,
and Slack waits only three seconds for an acknowledgement.
"""

import logging
import subprocess
import sys
import threading

from corpus.model.errors import ServiceError

_WATCH_SECONDS = 0.5

logger = logging.getLogger(__name__)


def supervise(stop: threading.Event) -> None:
    """Keep a worker running until `stop` is set. One that is killed is replaced, and one that gives up is an error."""
    while not stop.is_set():
        command = [sys.executable, "-P", "-m", "footnote.supervised", "worker"]
        with subprocess.Popen(command, stdin=subprocess.PIPE) as child:
            while child.poll() is None and not stop.wait(_WATCH_SECONDS):
                pass
            child.terminate()
            child.wait()
        if stop.is_set() or child.returncode == 0:
            return
        if child.returncode > 0:
            raise ServiceError("The worker could not run. Its reason is in the log above.")
        logger.warning("The worker was killed by signal %d. Starting another", -child.returncode)
