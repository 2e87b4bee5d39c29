import re
import shutil
import subprocess
import sys
import zipfile

import pytest

import citegist
from citegist.cli.manual import manual

TRAINING = {"torch", "transformers", "lightgbm", "scipy", "accelerate", "ray"}


def test_every_public_name_exists():
    assert [getattr(citegist, name).__name__ for name in citegist.__all__] == citegist.__all__


def test_the_command_reference_is_current(examples):
    assert (examples.parent / "docs" / "commands.md").read_text("utf-8") == manual()


def test_the_documented_example_runs(examples, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(examples, "examples")
    exec(re.search(r"```python\n(.*?)```", (examples.parent / "docs" / "python.md").read_text("utf-8"), re.S)[1])
    assert "True raman2020" in capsys.readouterr().out


def test_help_imports_nothing_heavy():
    code = "import sys, citegist.cli; print(*sys.modules)"
    assert {"numpy", "onnxruntime", "rich"}.isdisjoint(
        subprocess.check_output([sys.executable, "-c", code], text=True).split()
    )


def test_a_wheel_does_the_main_job_outside_the_checkout_with_no_training_package(examples, tmp_path):
    pytest.importorskip("hatchling")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=examples.parent, check=True
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    code = f"""
import sys
sys.modules.update(dict.fromkeys({sorted(TRAINING)}))
import citegist
library = citegist.Library()
library.add({str(examples / "library")!r})
print(citegist.__file__)
print(*(len(library.summarize("okafor2018trees", sentences=2, method=name).sentences) for name in ("gist", "gss")))
print(library.suggest("Irrigated parks stay cool").suggestions[0].id)
"""
    file, counts, best = subprocess.check_output(
        [sys.executable, "-c", code], cwd=tmp_path / "site", text=True
    ).splitlines()
    assert (file.startswith(str(tmp_path)), counts, best[:6]) == (True, "2 2", "haddad")
    assert list((tmp_path / "site" / "citegist" / "web").rglob("index.html"))
