"""Bounds on what the network can ask. docs/sharing.md states them."""

import time

CLIENTS = 40
PAGES_FOR_A_SEAT = 4
PAIRINGS = 4
MESSAGE_BYTES = 4096
MESSAGES = (10, 30)
"""For each page: so many a second, in bursts of up to so many."""
REQUESTS = (100, 600)
"""The same for each address's HTTP requests."""
WAITING_FOR_A_SEAT = 8
UNSENT = 16
SEND_SECONDS = 5
SILENT_SECONDS = 12


class Allowance:
    def __init__(self, each_second: int, burst: int) -> None:
        self._rate, self._burst = each_second, burst
        self._left, self._when = float(burst), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._when) * self._rate)
        self._when = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
