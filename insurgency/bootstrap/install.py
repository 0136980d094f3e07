"""Installs the locked dependencies: with uv where there is one, as it is much faster, or else with pip."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

from insurgency.bootstrap.interpreter import IS_32_BIT, is_sound
from insurgency.bootstrap.lockfile import ONLY_64_BIT, Lockfile
from insurgency.paths import ROOT

LEFT_OUT = ONLY_64_BIT if IS_32_BIT else ()


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def _run(*command: str | Path, env: dict[str, str] | None = None) -> None:
    # Standard input and output belong to the command that the user asked for.
    subprocess.run(command, check=True, cwd=ROOT, env=env, stdin=subprocess.DEVNULL, stdout=sys.stderr)


def install(folder: Path, python: Path, *, dev: bool) -> None:
    if not is_sound(folder, python):
        venv.create(folder, clear=True, symlinks=sys.platform != "win32")
    if uv := shutil.which("uv"):
        try:
            return _with_uv(uv, folder, python, dev=dev)
        except (OSError, subprocess.CalledProcessError):
            say("uv could not install the packages. Trying pip.")
    return _with_pip(python, dev=dev)


def _with_uv(uv: str, folder: Path, python: Path, *, dev: bool) -> None:
    env = os.environ | {"UV_PROJECT_ENVIRONMENT": str(folder), "VIRTUAL_ENV": str(folder)}
    # --inexact leaves a developer's tools in place.
    options = ["--frozen", "--inexact", "--no-install-project", *([] if dev else ["--no-dev"])]
    options += [f"--no-install-package={name}" for name in LEFT_OUT]
    _run(uv, "sync", "--python", python, *options, env=env)


def _with_pip(python: Path, *, dev: bool) -> None:
    lock = Lockfile(ROOT / "uv.lock")
    with tempfile.TemporaryDirectory() as scratch:
        requirements = Path(scratch, "requirements.txt")
        requirements.write_text("\n".join(lock.requirements(dev=dev, without=LEFT_OUT)), encoding="utf-8")
        options = ["--require-hashes", "--no-deps", "--no-compile", "--disable-pip-version-check"]
        # A user's own pip configuration may send installs to their home folder, which a venv refuses.
        env = os.environ | {"PIP_USER": "0"}
        _run(python, *_pip(python, lock, Path(scratch)), "install", *options, "-r", requirements, env=env)


def _pip(python: Path, lock: Lockfile, scratch: Path) -> list[str]:
    if subprocess.run([python, "-m", "ensurepip"], capture_output=True).returncode == 0:
        return ["-m", "pip"]
    # Debian and Ubuntu ship Python without pip. It runs straight from its wheel.
    say("Downloading pip...")
    locked = lock.package("pip")["wheels"][0]
    with urllib.request.urlopen(locked["url"], timeout=60) as response:
        content = response.read()
    if f"sha256:{hashlib.sha256(content).hexdigest()}" != locked["hash"]:
        raise OSError("the download of pip is not the file that uv.lock describes")
    wheel = scratch / "pip.whl"
    wheel.write_bytes(content)
    return [str(wheel / "pip")]
