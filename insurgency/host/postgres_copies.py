"""Copies of a PostgreSQL database, made with pg_dump. One is restored beside it, and swapped in by name."""

import os
import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import psycopg
from django.db import connection
from psycopg.conninfo import make_conninfo
from psycopg.sql import SQL, Identifier

from insurgency.errors import BadBackup, HostError, NoBackupTools

SUFFIX = ".dump"
BEGINNING = b"PGDMP"


def _login(**changes: str) -> dict[str, Any]:
    given = connection.get_connection_params()
    return {name: value for name, value in given.items() if isinstance(value, str | int)} | changes


def _run(program: str, *arguments: str | Path, **changes: str) -> str:
    """Runs one of PostgreSQL's client programs, and returns its error message if it fails."""
    login = _login(**changes)
    env = os.environ | {"LC_ALL": "C"}
    # The password goes in the environment, since other users can read a command line.
    if password := login.pop("password", ""):
        env["PGPASSWORD"] = str(password)
    command = [program, "--no-password", "--dbname", make_conninfo(**login), *arguments]
    advice = "Install PostgreSQL's client programs in the server's version."
    try:
        done = subprocess.run(command, env=env, capture_output=True, text=True, errors="replace")
    except FileNotFoundError:
        raise NoBackupTools(f"{program} is not installed. {advice}") from None
    complaint = " ".join(done.stderr.split()) or f"{program} exited with {done.returncode}."
    if "server version mismatch" in complaint or "unsupported version" in complaint:
        raise NoBackupTools(f"{complaint}. {advice}")
    return complaint if done.returncode else ""


def dump(target: Path) -> None:
    if complaint := _run("pg_dump", "--format=custom", "--file", target):
        raise HostError(f"No backup was taken. {complaint}")


@contextmanager
def _server() -> Iterator[psycopg.Connection[Any]]:
    try:
        with psycopg.connect(**_login(dbname="postgres"), autocommit=True) as server:
            yield server
    except psycopg.errors.InsufficientPrivilege as error:
        raise HostError(
            f"To restore, the user in DATABASE_URL must own the database and have CREATEDB: {error}"
        ) from error
    except psycopg.errors.ObjectInUse as error:
        raise HostError(
            "The database is in use. Stop web, worker and beat first. Nothing was changed."
        ) from error
    except psycopg.Error as error:
        raise HostError(f"Cannot restore the database that DATABASE_URL names: {error}") from error


def _beside(ending: str) -> str:
    # PostgreSQL cuts a name at 63 bytes, which must not make it the live database's own.
    return f"{connection.settings_dict['NAME'].encode()[:30].decode(errors='ignore')}_{ending}"


def _drop(name: str) -> None:
    with _server() as server:
        server.execute(SQL("DROP DATABASE IF EXISTS {}").format(Identifier(name)))


@contextmanager
def loaded(copy: Path) -> Iterator[str]:
    """Yields the name of a database that holds this backup."""
    name = _beside("being_restored")
    _drop(name)
    with _server() as server:
        server.execute(SQL("CREATE DATABASE {} TEMPLATE template0").format(Identifier(name)))
    try:
        flags = ["--single-transaction", "--no-owner", "--no-privileges"]
        if complaint := _run("pg_restore", *flags, copy, dbname=name):
            raise BadBackup(complaint)
        yield name
    finally:
        _drop(name)


def swap_in(name: str, keep_as: Path | None) -> str:
    """Makes the named database the live one. With `keep_as`, returns where the present one has gone."""
    live, aside = connection.settings_dict["NAME"], _beside(f"replaced_{datetime.now(UTC):%Y%m%d_%H%M%S}")
    rename = SQL("ALTER DATABASE {} RENAME TO {}")
    with _server() as server, server.transaction():
        if exists := server.execute("SELECT 1 FROM pg_database WHERE datname = %s", [live]).fetchone():
            server.execute(rename.format(Identifier(live), Identifier(aside)))
        server.execute(rename.format(Identifier(name), Identifier(live)))
    if exists and keep_as:
        return f"the PostgreSQL database {aside}"
    _drop(aside)
    return ""


@contextmanager
def others_cut_off() -> Iterator[None]:
    """Keeps ending the connections to the live database, since it cannot be renamed while it has any.

    Processes that reconnect wait for the renaming, and then find the restored database.
    """
    done = threading.Event()
    query = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datid = %s AND usename = user"
    connection.close()
    with _server() as server:
        named = "SELECT oid FROM pg_database WHERE datname = %s"
        live = server.execute(named, [connection.settings_dict["NAME"]]).fetchone()

        def cut_off() -> None:
            while not done.wait(0.1):
                server.execute(query, live)

        (cutting := threading.Thread(target=cut_off, name="cutting-off")).start()
        try:
            yield
        finally:
            done.set()
            cutting.join()


def last_id(table: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id'))", [table])
        return int(cursor.fetchone()[0] or 0)


def set_last_id(table: str, last: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
