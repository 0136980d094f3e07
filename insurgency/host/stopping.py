"""The ways in which a host stops the server: Ctrl-C, a signal, or closing its terminal."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# These are Windows' CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT and CTRL_SHUTDOWN_EVENT.
CONSOLE_ENDS = (2, 5, 6)


def stop_on_signals() -> None:
    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    # Under nohup SIGHUP is ignored, and the server is meant to outlive its terminal.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:

        def hang_up(*_: object) -> None:
            # The shell and the kernel may each send a SIGHUP, and the second must not cut the backup short.
            signal.signal(signal.SIGHUP, lambda *_: None)
            # uvicorn stops in good order on SIGTERM, and knows no SIGHUP.
            signal.raise_signal(signal.SIGTERM)

        signal.signal(signal.SIGHUP, hang_up)


@contextmanager
def before_console_closes(last_act: Callable[[], object]) -> Iterator[None]:
    """When its window is closed, Windows gives a process's handlers five seconds and then ends it.

    An orderly stop may take longer, so `last_act` runs at once, in a thread that Windows makes.
    """
    if sys.platform == "win32":
        import ctypes

        def handle(event: int) -> bool:
            if event in CONSOLE_ENDS:
                last_act()
            return False  # This tells Windows to call Python's own handler too.

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
    else:
        yield
