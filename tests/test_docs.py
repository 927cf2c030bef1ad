import ast
import doctest
import inspect
import re
from pathlib import Path

import pytest

import icmkit
from examples import EXAMPLE, PAGES, ROOT, output_of
from icmkit.commands import COMMANDS, load

pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pages
def test_terminal_examples(page):
    text = page.read_text(encoding="utf-8")
    examples = EXAMPLE.findall(text)
    assert len(examples) == text.count("```console")
    for command, expected in examples:
        assert output_of(command, expected) == expected


@pages
def test_python_examples(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = page.read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


@pages
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_reference_names_everything_public():
    python = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    assert [name for name in icmkit.__all__ if not re.search(f"`{name}[`(]", python)] == []
    commands = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    flags = {f"--{o.name}" for name in COMMANDS for o in load(name).options if not o.is_argument}
    assert [
        flag for flag in flags if not re.search(f"`{flag.replace('_', '-')}[` ]", commands)
    ] == []


@pytest.mark.parametrize("name", icmkit.__all__)
def test_everything_public_has_a_docstring(name):
    # Read from the source, since a dataclass makes up a `__doc__` for itself.
    thing = getattr(icmkit, name)
    thing = inspect.unwrap(thing.__init__ if thing is icmkit.InputError else thing)
    file = ast.parse(Path(inspect.getfile(thing)).read_text(encoding="utf-8"))
    (definition,) = (one for one in file.body if getattr(one, "name", "") == name)
    assert ast.get_docstring(definition)
