"""The manual leads where it says, and names every flag."""

import re

import pytest

from tests.boards import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_within_the_project_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https:)([^)]+)\)", page.read_text("utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_every_flag_is_in_the_manual():
    flag = r"--[a-z][a-z-]+"
    flags = set(re.findall(f'"({flag})"', (ROOT / "core/cli/commands.py").read_text("utf-8")))
    manual = " ".join(page.read_text("utf-8") for page in PAGES)
    assert flags and not flags - set(re.findall(flag, manual))
