"""The code samples of the manual. One with a title is a file, by its path in the user's folder."""

import re
from pathlib import Path
from typing import NamedTuple

DOCS = Path(__file__).parents[2] / "docs"


class Sample(NamedTuple):
    language: str
    title: str
    text: str


def samples(page):
    text = (DOCS / page).read_text("utf-8")
    blocks = re.findall(r'(?ms)^```(\w+)(?: title="(.*?)")?\n(.*?)^```$', text)
    return [Sample(*block) for block in blocks]


def sample(page, title):
    return next(each.text for each in samples(page) if each.title == title)
