"""The examples of the manual, run as they stand."""

import re
from pathlib import Path

import pytest

MANUAL = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


@pytest.fixture(autouse=True)
def _scratch_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check(examples, capsys):
    """A comment after a `print` is what it prints."""
    code = "\n".join(examples)
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", code)


def test_the_first_example_stands_alone(capsys):
    assert len(EXAMPLES[0].splitlines()) <= 10
    check(EXAMPLES[:1], capsys)


def test_the_examples_print_what_they_say(capsys):
    assert len(EXAMPLES) > 3
    check(EXAMPLES, capsys)
