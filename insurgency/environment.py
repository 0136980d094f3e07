"""Reads the host's environment variables, and says what is wrong with one that cannot be used."""

import os
import re
import sys
import warnings
from contextlib import suppress
from email.utils import parseaddr
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from environ import Env
from platformdirs import user_data_path

from insurgency.errors import HostError

SHORTEST_KEY = 50


def text(name: str, default: str = "") -> str:
    """Reads a variable. An empty one counts as unset, since that is how Compose passes on a missing one."""
    return os.environ.get(name, "").strip() or default


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def flag(name: str) -> bool:
    value = text(name, "false").lower()
    if value not in {"1", "true", "yes", "on", "0", "false", "no", "off"}:
        raise HostError(f"{name} must be true or false, not {value!r}.")
    return value in {"1", "true", "yes", "on"}


def url(name: str, schemes: set[str], example: str) -> str:
    value = text(name)
    try:
        parts = urlsplit(value)
        usable = parts.scheme in schemes and parts.port != 0
    except ValueError:
        usable = False
    if value and not usable:
        # The value stays out of the message, as it may hold a password.
        raise HostError(f"{name} is not an address that Insurgency can use. It should look like {example}")
    return value


def origins(name: str) -> list[str]:
    found = [word.lower().removesuffix("/") for word in words(name)]
    if not all(re.fullmatch(r"https?://([a-z0-9._-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", each) for each in found):
        raise HostError(f"{name} must list addresses with no path, like https://chat.example.org")
    return found


def secret_key() -> str:
    key = text("INSURGENCY_SECRET_KEY")
    if 0 < len(key) < SHORTEST_KEY:
        raise HostError(
            f"INSURGENCY_SECRET_KEY needs {SHORTEST_KEY} or more characters. Draw one: openssl rand -hex 32"
        )
    return key


def proxy(default: str) -> str:
    # Compose passes INSURGENCY_PUBLISH on. In a container the proxy's address is unknown, but any address can
    # be trusted if the port is published on loopback only.
    on_loopback = text("INSURGENCY_PUBLISH").startswith(("127.", "[::1]:"))
    value = text("INSURGENCY_PROXY", "*" if on_loopback else default)
    try:
        return value if value in ("", "*") else str(ip_address(value))
    except ValueError:
        raise HostError(f"INSURGENCY_PROXY must be one IP address, or *, not {value!r}.") from None


def sender(site_host: str) -> str:
    value = text("EMAIL_FROM")
    if value and not re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(value)[1]):
        raise HostError(f"EMAIL_FROM must look like Insurgency <game@example.org>, not {value!r}.")
    # Providers send only as the mailbox that signs in, and receivers want a domain, not an IP address.
    server = mail()
    hosts = (site_host, server.get("EMAIL_HOST"))
    addresses = [server.get("EMAIL_HOST_USER") or "", *(f"insurgency@{host}" for host in hosts)]
    fit = (each for each in addresses if re.fullmatch(r"[\w.+-]+@([\w-]+\.)+[A-Za-z][\w-]*", each))
    return value or f"Insurgency <{next(fit, 'insurgency@localhost')}>"


def data_dir() -> Path:
    named = text("INSURGENCY_DATA")
    if named:
        return Path(named).expanduser().resolve()
    usual = user_data_path("insurgency", appauthor=False)
    return windows_data_dir(usual, Path.home() / "insurgency-data") if sys.platform == "win32" else usual


def windows_data_dir(usual: Path, own: Path) -> Path:
    """Picks the data folder on Windows, and moves data out of the Microsoft Store Python's package.

    That Python diverts AppData into its package, which is deleted when it is uninstalled.
    """
    packages = (usual.parent / "Packages").resolve()
    diverted = packages.glob(f"PythonSoftwareFoundation.Python.*/LocalCache/Local/{usual.name}")
    marks = ("insurgency.sqlite3", "secret-key")
    # Resolving a file's path reveals whether Windows has diverted it.
    found = [
        (each / name).resolve() for each in (usual, *diverted) for name in marks if (each / name).exists()
    ]
    if not found or any((own / name).exists() for name in marks):
        return own
    folder = max(found, key=lambda file: (file.name == marks[0], file.stat().st_mtime)).parent
    if not folder.is_relative_to(packages):
        return usual
    # The folder cannot be moved while a server has it open. It is then used where it is.
    with suppress(OSError):
        return folder.rename(own)
    return folder


def site_url() -> str:
    example = "https://insurgency.example.org"
    value = url("INSURGENCY_URL", {"http", "https"}, example)
    if not value:
        return ""
    parts = urlsplit(value)
    if not parts.hostname or parts.path.strip("/") or parts.query or parts.fragment or parts.username:
        raise HostError(f"INSURGENCY_URL must be a host's address with no path, like {example}")
    return f"{parts.scheme}://{parts.netloc.lower()}"


def database(folder: Path) -> dict[str, Any]:
    schemes = {"postgres", "postgresql", "sqlite"}
    value = url("DATABASE_URL", schemes, "postgres://user:password@host:5432/insurgency")
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "insurgency.sqlite3"}
    if value:
        with warnings.catch_warnings(action="ignore"):
            config = dict(Env.db_url_config(value))
    if config["ENGINE"].endswith("sqlite3"):
        if urlsplit(value).netloc or ":memory:" in str(config["NAME"]):
            raise HostError(
                "DATABASE_URL names no SQLite file. Write sqlite:///game.db for one in the current folder, "
                "or sqlite:////srv/game.db for a full path. Leave it unset to use the data folder."
            )
        # IMMEDIATE makes writers queue for the lock, where the default fails one of them midway.
        options: dict[str, Any] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # The pages use more distinct queries than the 128 that sqlite3 caches by default.
            "cached_statements": 500,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    else:
        options = {"connect_timeout": 5}
    config["OPTIONS"] = options | config.get("OPTIONS", {})
    return {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True} | config


def mail() -> dict[str, Any]:
    """Returns Django's settings for the server in EMAIL_URL."""
    ports = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}
    value = url("EMAIL_URL", {*ports, "consolemail"}, "smtp+tls://user:password@mail.example.org:587")
    if (parts := urlsplit(value)).scheme not in ports:
        return dict(Env.email_url_config(value)) if value else {}
    return dict(Env.email_url_config(value, backend="insurgency.smtp.Backend")) | {
        "EMAIL_HOST": parts.hostname or "localhost",
        "EMAIL_PORT": parts.port or ports[parts.scheme],
        # The user and password are decoded here, since django-environ would read a + in them as a space.
        "EMAIL_HOST_USER": unquote(parts.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(parts.password or ""),
    }
