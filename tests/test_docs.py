import ast
import doctest
import inspect
import re
from pathlib import Path

import pytest

import icmkit
import reference
from examples import EXAMPLE, PAGES, ROOT, output_of
from icmkit.commands import COMMANDS
from icmkit.core.notice_codes import CODES_BY_TOPIC
from notice_search import codes_given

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


def anchors_in(page):
    """The names that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pages
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    broken = []
    for file, anchor in links:
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors_in(target)):
            broken.append(f"{file}#{anchor}")
    assert broken == []


def test_the_source_files_that_the_docs_name_exist():
    folders = [ROOT / name for name in ("src", "tests", "tools", "benchmarks")]
    files = [file.as_posix() for folder in folders for file in folder.rglob("*.*")]
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    named = set(re.findall(r"([\w/]+\.(?:pyi?|js|toml))`", text))
    assert "solvers/pots.py" in named
    assert [name for name in named if not any(file.endswith(f"/{name}") for file in files)] == []


def test_the_python_guide_names_everything_public():
    python = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    assert [name for name in icmkit.__all__ if not re.search(f"`{name}[`(]", python)] == []


@pytest.mark.parametrize("page", reference.PAGES, ids=lambda page: page.name)
def test_the_generated_reference_is_current(page):
    text = page.read_text(encoding="utf-8")
    assert "<!-- generated: " in text
    assert reference.updated(text) == text, "Run python tools/reference.py"


def test_the_json_of_every_command_is_in_the_reference():
    text = (ROOT / "docs/json.md").read_text(encoding="utf-8")
    answers = re.findall(r"<!-- generated: json (.+) -->", text)
    assert set(COMMANDS) <= set(answers) == set(reference.JSON_EXAMPLES)


def test_the_declared_notice_codes_are_those_that_the_source_gives():
    declared = [code for codes in CODES_BY_TOPIC.values() for code in codes]
    sources = [file.read_text(encoding="utf-8") for file in (ROOT / "src").rglob("*.py")]
    assert sorted(declared) == sorted(codes_given(sources))


def test_the_search_for_codes_follows_constants_loops_and_helpers():
    source = """
NAMED = "by_constant"
def outer(self, key, code): inner(code)
def inner(code): Notice(code, "Words.")
Notice("plain", "Words.")
Notice(code=NAMED, message="Words.")
thing.outer("no_code", "by_helper")
for code, words in (("by_loop", "Words."),): inner(code)
"""
    assert codes_given([source]) == {"plain", "by_constant", "by_helper", "by_loop"}


@pytest.mark.parametrize("name", icmkit.__all__)
def test_everything_public_has_a_docstring(name):
    # Read from the source, since a dataclass makes up a `__doc__` for itself.
    thing = getattr(icmkit, name)
    thing = inspect.unwrap(thing.__init__ if thing is icmkit.InputError else thing)
    file = ast.parse(Path(inspect.getfile(thing)).read_text(encoding="utf-8"))
    (definition,) = (node for node in file.body if getattr(node, "name", "") == name)
    assert ast.get_docstring(definition)
