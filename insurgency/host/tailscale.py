"""Tailscale Funnel, which gives this computer a lasting HTTPS address, driven through its command line."""

import os
import re
import shutil
import subprocess
import threading

import msgspec

from .obstacles import Blocked, ReachObstacle

# Funnel offers only these ports.
PORTS = (443, 8443, 10000)
# A program that was installed a moment ago is not yet on this process's PATH.
USUAL_PLACES = (
    os.path.expandvars(r"%PROGRAMFILES%\Tailscale\tailscale.exe"),
    "/Applications/Tailscale.app/Contents/MacOS/Tailscale",
)
SECONDS = 15
_APPROVAL = re.compile(r"^\s*(https://(?:login|console)\.tailscale\.com/\S+)\s*$", re.MULTILINE)


class _Device(msgspec.Struct):
    name: str = msgspec.field(name="DNSName", default="")


class _Status(msgspec.Struct):
    state: str = msgspec.field(name="BackendState")
    device: _Device | None = msgspec.field(name="Self", default=None)


class _Handler(msgspec.Struct, rename="pascal"):
    proxy: str = ""


class _Site(msgspec.Struct, rename="pascal"):
    handlers: dict[str, _Handler] = {}


class _Served(msgspec.Struct, rename="pascal"):
    """All that Tailscale serves from this computer. Sites are named `name:port`."""

    ports: dict[int, object] = msgspec.field(name="TCP", default_factory=dict)
    web: dict[str, _Site] = {}
    allow_funnel: dict[str, bool] = {}
    foreground: dict[str, "_Served"] = {}

    def leading_to(self, local_port: int) -> list[str]:
        ours = _Handler(_target(local_port))
        return [name for name, site in self.web.items() if site.handlers.get("/") == ours]

    def free_port(self) -> int:
        taken = set(self.ports).union(*(each.ports for each in self.foreground.values()))
        if free := [port for port in PORTS if port not in taken]:
            return free[0]
        raise Blocked(ReachObstacle.NO_PORT)


def open_funnel(local_port: int) -> str:
    """Opens a funnel from the internet to this port, unless there is one, and returns the public address."""
    name, served = _device_name(), _served()
    ours = served.leading_to(local_port)
    port = _port_of(ours[0]) if ours else served.free_port()
    site = f"{name}:{port}"
    if site not in ours or not served.allow_funnel.get(site):
        said = _run("funnel", "--bg", f"--https={port}", _target(local_port))
        # Tailscale also exits without an error when it has only explained what is missing.
        if site not in _served().leading_to(local_port):
            raise Blocked(ReachObstacle.REFUSED, detail=said)
    return f"https://{site}".removesuffix(":443")


def close_funnel(local_port: int) -> None:
    """Closes the funnel to this port, and leaves alone whatever else Tailscale serves from this computer."""
    for site in _served().leading_to(local_port):
        _run("funnel", f"--https={_port_of(site)}", "--set-path=/", "off")


def _target(local_port: int) -> str:
    return f"http://127.0.0.1:{local_port}"


def _port_of(site: str) -> int:
    return int(site.rpartition(":")[2])


def _device_name() -> str:
    try:
        status = msgspec.json.decode(_run("status", "--json", quietly=True), type=_Status)
    except msgspec.DecodeError:
        raise Blocked(ReachObstacle.NOT_RUNNING) from None
    if status.state == "NeedsLogin":
        raise Blocked(ReachObstacle.SIGNED_OUT)
    if status.state != "Running" or not status.device:
        raise Blocked(ReachObstacle.NOT_RUNNING)
    return status.device.name.removesuffix(".").lower()


def _served() -> _Served:
    said = _run("funnel", "status", "--json", quietly=True)
    try:
        return msgspec.json.decode(said, type=_Served | None) or _Served()
    except msgspec.DecodeError:
        raise Blocked(ReachObstacle.REFUSED, detail=said) from None


def _program() -> str | None:
    return next(filter(None, map(shutil.which, ("tailscale", *USUAL_PLACES))), None)


def _run(*arguments: str, quietly: bool = False) -> str:
    """Runs Tailscale and returns what it printed. `quietly` leaves out its warnings and errors."""
    if not (program := _program()):
        raise Blocked(ReachObstacle.NOT_INSTALLED)
    try:
        process = subprocess.Popen(
            [program, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quietly else subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            # On macOS the app would otherwise open its window, and on Windows a console would flash up.
            env=os.environ | {"TAILSCALE_BE_CLI": "1"},
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except OSError as error:
        raise Blocked(ReachObstacle.REFUSED, detail=str(error)) from error
    patience, lines = threading.Timer(SECONDS, process.kill), []
    with process:
        patience.start()
        try:
            for line in process.stdout or ():
                # After printing this link, Tailscale would wait for the host's approval indefinitely.
                if approval := _APPROVAL.search(line):
                    process.kill()
                    raise Blocked(ReachObstacle.NOT_ALLOWED, link=approval[1])
                lines.append(line)
        finally:
            patience.cancel()
    return "".join(lines).strip()
