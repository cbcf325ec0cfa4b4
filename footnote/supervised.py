"""The process that `footnote serve` starts for its worker: the command, at a lower priority, ending with its parent."""

import os
import sys
import threading

from footnote.cli import main

_NICENESS = 5


def _end_with_parent() -> None:
    """Standard input is a pipe that nothing is written to, and that closes however the parent ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(_NICENESS)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    main()
