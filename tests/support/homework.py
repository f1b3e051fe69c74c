"""A marked course: ways to work through it, and students' files as docs/saved-work.md describes them."""

import json
import zlib

from playwright.sync_api import expect

from explorable.asking.questions import questions_of
from explorable.homework import paper

TITLE = "Week 3 <homework>"
QUESTIONS = "explorable.pages.p1_landscape.questions_1"
COURSE = {"version": 1, "title": TITLE, "marked": True, "items": ["questions-1", "write-it"]}
IDS = [*(f"questions-1/{name}" for name in ("loss", "intercept", "worse-miss", "which-way", "aim")), "write-it"]


def posed(name, question):
    return questions_of(QUESTIONS)[question].posed(paper.seed(TITLE, name, f"questions-1/{question}"))


def answer(text, **forged):
    return {"text": str(text), "seed": 0, "checked": True} | forged


def records(name, work, tasks, title=TITLE):
    folder = paper.folder(title, paper.identity(name))
    heading = {paper.heading_key(title): {"name": name, "title": title, "tasks": tasks}}
    return heading | {folder + key: value for key, value in work.items()}


def work_file(held, saved="2027-01-02T11:30:00.000Z"):
    check = zlib.adler32(json.dumps(held, separators=(",", ":"), ensure_ascii=False).encode())
    about = {"format": "descent-work", "version": 1, "lesson": "descent", "saved": saved, "check": check}
    return json.dumps(about | {"records": held}).encode()


def begin(page, name):
    page.get_by_label("Name or student id").fill(name)
    page.get_by_role("button", name="Begin", exact=True).click()
    expect(page.get_by_role("button", name="Change student")).to_be_visible()


def question(page, name):
    return page.locator(f'[data-question="questions-1/{name}"]')


def check(asked, given):
    """Type or choose an answer, and return what the page says of it."""
    if asked.get_attribute("data-kind") == "calculate":
        asked.get_by_label("Your answer").fill(str(given))
    else:
        asked.locator(f"[value={given}]").check()
    asked.locator("[data-check]").click()
    expect(asked.locator(".verdict")).to_be_visible()
    return asked.locator(".feedback").text_content()
