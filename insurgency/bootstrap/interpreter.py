import re
import subprocess
import sys
from pathlib import Path

IS_32_BIT = sys.maxsize < 2**32


def is_sound(folder: Path, python: Path) -> bool:
    """Says whether a venv's Python still starts and has its version. An upgrade can break either."""
    try:
        made_for = re.search(
            rb"^version\w* *= *(\d+\.\d+)", (folder / "pyvenv.cfg").read_bytes(), re.MULTILINE
        )
        answer = subprocess.run([python, "--version"], stdin=subprocess.DEVNULL, capture_output=True).stdout
    except OSError:
        return False
    return made_for is not None and answer.startswith(b"Python %b." % made_for[1])
