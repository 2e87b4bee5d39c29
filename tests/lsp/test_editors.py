"""The set-ups in editors/, in the real editors, driven through a terminal."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

SET_UPS = Path(__file__).parents[2] / "editors"
KEYS = re.compile(r"roofs2019|book0007|sleep2020|Oka18|atlas")
SENTENCE = "A white coating lowers the indoor temperature, and people sleep"


class Terminal:
    def __init__(self, socket, environment):
        self._tmux = ["tmux", "-u", "-f", os.devnull, "-L", socket]
        self._environment = environment

    def run(self, *arguments):
        command = [*self._tmux, *arguments]
        return subprocess.run(command, env=self._environment, capture_output=True, encoding="utf-8", check=False).stdout

    def start(self, *command):
        self.run("new-session", "-d", "-x", "150", "-y", "30", shlex.join(map(str, command)))

    def press(self, *keys):
        self.run("send-keys", *keys)

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition(screen := self.run("capture-pane", "-p")):
            assert time.monotonic() < deadline, screen
            time.sleep(0.1)


@pytest.fixture
def terminal(tmp_path, small_library):
    if not shutil.which("tmux"):
        pytest.skip("tmux is not installed")
    homes = {f"XDG_{kind}_HOME": str(tmp_path / kind.lower()) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    path = os.pathsep.join((str(Path(sys.executable).parent), os.environ["PATH"]))
    ours = {"PATH": path, "CITEGIST_LIBRARY": str(small_library), "HOME": str(tmp_path), "LANG": "C.UTF-8"}
    terminal = Terminal(f"citegist-test-{os.getpid()}-{tmp_path.name}", os.environ | homes | ours)
    yield terminal
    terminal.run("kill-server")


@pytest.fixture
def draft(tex):
    """Line 3 is to be finished. The warning on line 5 shows when the server is up."""
    path, text = tex(f"😀 {SENTENCE} \\cite\n\nSo \\cite{{gone}}.")
    path.write_text(text, "utf-8")
    return path


@pytest.fixture
def shows_our_order(editor, tex):
    order = editor.open(*tex(f"😀 {SENTENCE} \\cite{{‸\n\nSo \\cite{{gone}}.")).menu_keys()
    assert len(order) == 5 and order != sorted(order, key=str.lower)
    return lambda screen: list(dict.fromkeys(KEYS.findall(screen))) == order


def require(*command, printing):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    if not re.search(printing, subprocess.run(command, capture_output=True, text=True, check=False).stdout):
        pytest.skip(f"{command[0]} is too old or lacks a package")


def choose_by_author(terminal, draft, bib, accept, save):
    before = bib.read_bytes()
    terminal.press("fol")
    terminal.until(lambda screen: "{fol" in screen and set(KEYS.findall(screen)) == {"book0007"})
    terminal.press(*accept)
    terminal.until(lambda _: b"{book0007," in bib.read_bytes())
    terminal.press(*save)
    terminal.until(lambda _: f"😀 {SENTENCE} \\cite{{book0007" in draft.read_text("utf-8"))
    assert re.search(r"sleep \\cite\{book0007\}?\n", draft.read_text("utf-8"))
    assert bib.read_bytes().startswith(before) and bib.read_bytes().count(b"\n@") == 3


def test_neovim(terminal, draft, bib, shows_our_order):
    require("nvim", "--version", printing=r"NVIM v(0\.1[1-9]|0\.[2-9]\d|[1-9])")
    terminal.start("nvim", "-n", "-u", SET_UPS / "neovim" / "citegist.lua", "+3", draft)
    terminal.until(lambda screen: "W So" in screen)
    terminal.press("A{")
    terminal.until(shows_our_order)
    choose_by_author(terminal, draft, bib, accept=["C-y"], save=["Escape", ":w", "Enter"])


def test_emacs(terminal, draft, bib, shows_our_order):
    check = "(progn (package-initialize) (princ (and (require 'eglot) (require 'company))))"
    require("emacs", "--batch", "--eval", check, printing="company")
    menu = "(progn (package-initialize) (setq inhibit-startup-screen t) (global-company-mode))"
    terminal.start("emacs", "-nw", "-q", "--eval", menu, "-l", SET_UPS / "emacs" / "citegist.el", "+3", draft)
    terminal.until(lambda screen: re.search(r"Flymake\S*\[0 1", screen))
    terminal.press("C-e", "{")
    terminal.until(shows_our_order)
    choose_by_author(terminal, draft, bib, accept=["Enter"], save=["C-x", "C-s"])


def test_helix(terminal, draft, bib, shows_our_order, tmp_path):
    require("hx", "--version", printing="helix")
    shutil.copytree(SET_UPS / "helix", tmp_path / "config" / "helix")
    terminal.start("hx", f"{draft}:3")
    terminal.until(lambda screen: re.search(r"● +5 ", screen))
    terminal.press("A{")
    terminal.until(shows_our_order)
    choose_by_author(terminal, draft, bib, accept=["Tab", "Enter"], save=["C-[", "Escape", ":w", "Enter"])
