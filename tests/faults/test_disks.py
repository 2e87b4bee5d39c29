"""A file system that really is full or read-only: a small one in memory, which only the test's commands can see."""

import json
import shlex
import shutil
import subprocess
import sys

import pytest
from support import paper, write_jsonl


@pytest.fixture
def disk(tmp_path):
    """Runs shell lines, in which `citegist` has its library on the disk. Gives each line's status and output."""
    folder = tmp_path / "disk"
    folder.mkdir()
    mount = f"mount -t tmpfs -o size=8m none {shlex.quote(str(folder))}"
    unshared = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-c"]
    if not shutil.which("unshare") or subprocess.run([*unshared, mount], capture_output=True, check=False).returncode:
        pytest.skip("needs Linux's user namespaces")

    def run(*lines):
        command = f'citegist() {{ {shlex.quote(sys.executable)} -m citegist --library disk/library "$@"; }}'
        script = "\n".join([mount, command, *(f'({line}) 2>&1; printf "\\0%s\\0" $?' for line in lines)])
        parts = subprocess.check_output([*unshared, script], cwd=tmp_path, encoding="utf-8").split("\0")
        return [(int(status), output) for output, status in zip(parts[:-1:2], parts[1::2], strict=True)]

    write_jsonl(tmp_path / "first.jsonl", [paper("a", "Street trees", "Street trees cool the air in summer.")])
    return run


@pytest.mark.parametrize(
    ("fault", "mend", "message"),
    [
        ("cat /dev/zero > disk/filler", "rm disk/filler", "full"),
        ("cat /dev/zero > disk/filler; truncate -s -200K disk/filler", "rm disk/filler", "full"),
        ("mount -o remount,ro disk", "mount -o remount,rw disk", "read-only"),
    ],
)
def test_the_library_still_reads_and_the_add_works_later(disk, corpus_file, fault, mend, message):
    add = f"citegist add {shlex.quote(str(corpus_file))}"
    read = ("citegist suggest trees --json", "citegist summarize a")
    _, _, failed, suggested, summarized, _, again = disk("citegist add first.jsonl", fault, add, *read, mend, add)
    assert failed[0] == 1 and message in failed[1] and "Traceback" not in failed[1], failed
    assert suggested[0] == 0, suggested
    assert "a" in [each["id"] for each in json.loads(suggested[1].splitlines()[-1])["suggestions"]]
    assert summarized[0] == 0 and "Street trees cool the air in summer." in summarized[1]
    assert again[0] == 0 and "has 61 papers" in again[1]
