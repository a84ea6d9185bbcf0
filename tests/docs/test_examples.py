"""The examples in the README, the manual and each --help do what they say."""

import re
import runpy
import subprocess
from pathlib import Path

import pytest

from strategies import limits
from tests.docs.markdown import PAGES, blocks, links, name, named_files, quoted, run, table_rows
from tests.support import ROOT, bunny, require_tool
from verifier import checker
from verifier.cli.main import COMMANDS


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")


def pages_with(language):
    return pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, language)], ids=name)


def as_pattern(shown):
    """The answer begins as shown, however it is wrapped. A line of dots stands for any text."""
    parts = re.split(r"^\.\.\.$", shown, flags=re.M)
    return ".*".join(re.escape(" ".join(part.split())) for part in parts)


def write_and_build_files(page):
    for file, text in named_files(page).items():
        Path(file).write_text(text)
        if file.endswith(".js"):
            require_tool("node")
    for command in blocks(page, "sh"):
        if command.startswith("cc "):
            subprocess.run([require_tool("cc"), *command.split()[1:]], check=True)


def test_the_tests_of_the_manual_pass():
    write_and_build_files(ROOT / "docs/your-code.md")
    runpy.run_path("test_hunt.py")["test_my_strategies"]()


@pages_with("console")
def test_each_command_prints_what_is_shown(page):
    write_and_build_files(page)
    for example in "".join(blocks(page, "console")).split("$ ")[1:]:
        command, shown = example.split("\n", 1)
        outcome = run(command)
        printed = outcome.prose or " ".join(outcome.err.split())
        assert shown and re.match(as_pattern(shown), printed), f"{command}\n{outcome.out}"


@pages_with("python")
def test_the_python_runs(page):
    for block in blocks(page, "python"):
        exec(block, {})


def test_the_first_command_of_the_readme_gives_the_result_below_it():
    readme = ROOT / "README.md"
    command = blocks(readme, "sh")[0].split(".venv/bin/")[-1]
    assert f"```\n{run(command).out.splitlines()[0]}\n```" in readme.read_text("utf-8")


def test_the_commands_to_try_succeed():
    rows = [row[0] for row in table_rows(ROOT / "README.md") if row[0].startswith("`bunny ")]
    assert {row.split()[1] for row in rows} == set(COMMANDS)
    assert [run(row.strip("`")).code for row in rows] == [0] * len(rows)


def test_the_table_of_prove_gives_its_answers():
    rows = [row for row in table_rows(ROOT / "docs/all-n.md") if row[0].startswith("`bunny ")]
    assert rows
    for command, answer in rows:
        headline = run(command.strip("`")).prose.split(". ")[0].lower()
        assert all(piece in headline for piece in re.split(r", (?=w)| at |; ", answer.lower()))


def test_the_picture_is_made_by_its_command(tmp_path):
    (tmp_path / "docs/images").mkdir(parents=True)
    (command,) = blocks(ROOT / "docs/pictures.md", "sh")
    assert run(command).code == 0
    # Coordinates depend on the version of matplotlib.
    made, kept = (
        re.findall(r">([^<]+)</text>", (folder / "docs/images/sweep.svg").read_text("utf-8"))
        for folder in (tmp_path, ROOT)
    )
    assert made == kept != []


@pytest.mark.lean
def test_lean_accepts_the_exports_of_the_manual():
    lean = require_tool("lean")
    for line in blocks(ROOT / "docs/lean.md", "sh")[-1].splitlines():
        command, path = line.split(" && lean ")
        assert run(command).code == 0
        assert subprocess.run([lean, path], capture_output=True).returncode == 0


def test_the_sample_files_are_read(tmp_path):
    (tmp_path / "proof.json").write_text(blocks(ROOT / "docs/internals/proof-format.md", "json")[0])
    assert bunny("check", "proof.json").code == 0
    (tmp_path / "house.csv").write_text(blocks(ROOT / "docs/boards.md", "csv")[0])
    assert bunny("search", "house.csv", "--json").json["sequence"] == [["Hall"], ["Hall"]]


@pytest.mark.parametrize("command", COMMANDS)
def test_each_help_has_an_example(command):
    outcome = bunny(command, "--help")
    assert outcome.code == 0 and "<bool>" not in outcome.out
    assert re.search(rf"Examples?: bunny {command} \S", outcome.prose)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    for link in links(page.read_text("utf-8")):
        if not link.startswith("https:"):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            assert target.exists(), link
            assert not anchor or anchor in anchors(target), link


def test_the_limits_are_stated_and_are_the_checkers_too():
    stated = " ".join(row[1] for row in table_rows(ROOT / "docs/limits.md")).split()
    for limit in (limit for limit in vars(limits) if limit.startswith("MAX_")):
        assert f"{getattr(limits, limit):,}" in stated
        assert getattr(checker, limit, None) in (None, getattr(limits, limit))


def test_every_spelling_in_the_notation_page_is_read():
    rows = table_rows(ROOT / "docs/notation.md")
    texts = [row[0].strip("`") for row in rows if len(row) == 2 and re.match(r'`[^"]', row[0])]
    kinds = ("Separators", "Ranges", "Counts", "Labels", "Letters")
    texts += [text for row in rows if row[0].startswith(kinds) for text in quoted(row[1])]
    assert len(texts) > 25
    for text in texts:
        assert bunny("verify", 100 if "98" in text else 20, text).code in (0, 1), text
