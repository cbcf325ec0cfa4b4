"""Leaving a failing service alone for a while, so that its outage costs one wait and not one for each caller."""

import threading
import time


class Breaker:
    """Keeps callers away from a failing service, and lets one through after each rest to see if it is back."""

    def __init__(self, rest_seconds: float) -> None:
        self._rest_seconds = rest_seconds
        self._resting_until: float | None = None
        self._lock = threading.Lock()

    def admits(self) -> bool:
        with self._lock:
            if self._resting_until is None:
                return True
            if time.monotonic() < self._resting_until:
                return False
            self._resting_until = time.monotonic() + self._rest_seconds
            return True

    def record(self, *, working: bool) -> bool:
        """Note how a call went, and tell whether that is news."""
        with self._lock:
            was_working = self._resting_until is None
            self._resting_until = None if working else time.monotonic() + self._rest_seconds
        return working != was_working
