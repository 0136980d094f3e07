"""From nothing to a running site. Those marked `install` download packages, so they run only on request."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import pytest
from django.urls import reverse
from packaging.requirements import Requirement

from insurgency.bootstrap.lockfile import Lockfile
from insurgency.paths import ROOT
from tests.manual.installed import assert_serves_the_manual
from tests.stack.visitor import Visitor
from tests.support import needs

SOURCE = ["insurgency", "tribes", "operations", "templates", "static", "docs"]
TOP_FILES = ["manage.py", "pyproject.toml", "uv.lock", "README.md", "LICENSE"]


def locked(*, dev, **platform):
    lines = Lockfile(ROOT / "uv.lock").requirements(dev=dev)
    assert all(" --hash=sha256:" in line for line in lines)
    wanted = [Requirement(line.partition(" --hash")[0]) for line in lines]
    return {each.name: each.specifier for each in wanted if not each.marker or each.marker.evaluate(platform)}


def test_pip_is_asked_for_the_very_versions_that_are_running():
    assert [name for name, pinned in locked(dev=True).items() if version(name) not in pinned] == []


def test_ctrl_c_ends_the_wait_for_another_set_up(tmp_path):
    waiting = """
import _thread, pathlib, signal, threading
from insurgency import bootstrap
# A shell starts its background jobs with Ctrl-C ignored, and the tests may be one.
signal.signal(signal.SIGINT, signal.default_int_handler)
bootstrap.ROOT = pathlib.Path(input())
bootstrap._is_current = lambda dev: True
threading.Timer(0.3, _thread.interrupt_main).start()
bootstrap._set_up(False)
"""
    with closing(sqlite3.connect(tmp_path / ".venv.lock")) as first:
        first.execute("BEGIN EXCLUSIVE")
        second = subprocess.run(
            [sys.executable, "-c", waiting],
            input=str(tmp_path),
            cwd=ROOT,
            capture_output=True,
            text=True,
            timeout=15,
        )
    assert "KeyboardInterrupt" in second.stderr


def test_players_get_extras_but_no_test_tools():
    assert "psycopg-binary" in locked(dev=False, platform_machine="x86_64")
    assert "psycopg-binary" not in locked(dev=False, platform_machine="armv7l")
    assert "pytest" not in locked(dev=False)


@pytest.fixture
def clone(installation):
    folder = installation.folder / "a fresh clone"
    for name in SOURCE:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in TOP_FILES:
        shutil.copy(ROOT / name, folder)
    return folder


@pytest.fixture
def bare_python(installation):
    folder = installation.folder / "bare"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    return shutil.which("python", path=os.pathsep.join([str(folder / "bin"), str(folder / "Scripts")]))


def assert_serves_pages_and_their_files(installation):
    installation.serve()
    page = installation.get("/accounts/login/").body.decode()
    files = re.findall(r'"(/static/[^"]+)"', page)
    assert {installation.get(path).status for path in files} == {200}
    assert_serves_the_manual(installation)


@pytest.mark.install
@pytest.mark.parametrize("installer", ["pip", "uv"])
def test_a_fresh_clone_sets_itself_up_once_for_each_lock_file(installation, clone, bare_python, installer):
    if installer == "uv":
        needs.program("uv", "uv")
    else:
        installation.env["PATH"] = ""
    installation.command = [bare_python, str(clone / "manage.py")]

    def version_and_messages():
        done = installation.manage("--version", timeout=900)
        assert re.fullmatch(r"[\d.]+\n", done.stdout)
        return done.stderr

    assert "Trying pip" not in version_and_messages()
    assert not list(clone.glob(".venv/**/site-packages/pytest"))
    assert version_and_messages() == ""
    with (clone / "uv.lock").open("a") as lock:
        lock.write("\n")
    assert "Setting up" in version_and_messages()
    assert_serves_pages_and_their_files(installation)


@pytest.mark.install
def test_an_installed_package_serves_without_the_checkout(installation, clone, bare_python):
    uv = needs.program("uv", "uv")
    subprocess.run([uv, "build", "--quiet"], cwd=clone, check=True)
    [wheel] = clone.glob("dist/*.whl")
    subprocess.run([uv, "pip", "install", "--quiet", "--python", bare_python, wheel], check=True)
    shutil.rmtree(clone)
    installation.command = [shutil.which("insurgency", path=Path(bare_python).parent)]
    demo = json.loads(installation.manage("demo", "--rounds", "0", "--json").stdout)
    assert_serves_pages_and_their_files(installation)
    player, [seat, *_] = Visitor([installation.port]), demo["players"]
    player.submit("/accounts/login/", "[name=password]", username=seat["username"], password=seat["password"])
    assert "lost for good" in player.get(reverse("explain", args=[demo["campaign"], "danger-dice"])).text
