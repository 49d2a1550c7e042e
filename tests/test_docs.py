"""The manual's examples run, and its languages have the same messages."""

import re

import pytest
from texts import ROOT

import cluegrid
from cluegrid.language.messages import data_file, languages

PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]
SNIPPETS = [
    code
    for page in PAGES
    for code in re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.S)
]


@pytest.mark.parametrize("code", SNIPPETS, ids=range(len(SNIPPETS)))
def test_python_examples(code, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert "assert" in code
    exec(code, {})


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/*.txt")), ids=lambda path: path.name)
def test_each_example_is_solved_and_answered(path):
    result = cluegrid.solve(cluegrid.read(path.read_bytes()))
    assert result.status == "unique"
    assert result.answers and None not in result.answers


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CONTRIBUTING.md"], ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for name, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8")) if anchor else []
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings
        ]


def test_the_modules_that_the_guides_name_exist():
    modules = [path.as_posix() for folder in ("src", "tests") for path in (ROOT / folder).rglob("*.py")]
    guides = "".join((ROOT / name).read_text("utf-8") for name in ("CONTRIBUTING.md", "docs/architecture.md"))
    named = re.findall(r"`([\w/]+\.py)`", guides)
    assert named and [name for name in named if not any(each.endswith(f"/{name}") for each in modules)] == []


def test_every_language_has_every_message_with_the_same_fields():
    def fields(code):
        messages = data_file(code, "messages").items()
        return {key: set(re.findall(r"\{(\w+)", text)) for key, text in messages}

    assert all(fields(code) == fields("en") for code in languages())
