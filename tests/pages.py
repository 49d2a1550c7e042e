"""Drives the page in Chromium. Set CHROMIUM to a browser that isn't on the PATH.

FIREFOX names a Firefox to use in its place. Firefox 153 works with Playwright 1.60, but not with 1.66.
"""

import re

from playwright.sync_api import expect

SMALL = "Three friends stand in a row.\nNames: Ann, Bob, Cy\nPets: cat, dog, owl\n1. Ann is first.\n2. Bob is directly left of the dog.\n3. Cy has the dog.\n4. Bob has the owl.\nWho has the cat?"
TANK = "Ann, Bob and Cy each have a different pet: a cat, a dog or a fish. Ann has the cat. Bob's pet lives in a tank. Who has the dog?"
TANK_ZH = "小王、小李、小张三人各养一种不同的宠物：猫、狗、鱼。小王养猫。小李的宠物整天待在缸里。谁养狗？"
NOTATION = re.compile(r"@(?:story|unread|category|shared|ask)|\bs\d\b|\w [=<] \w|!=|--\w|cluegrid read")
expect.set_options(timeout=30_000)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def tab(page, name):
    page.locator("nav").get_by_role("link", name=name).click()


def box(page):
    return page.locator(".source textarea")


def paste(page, text, button="Solve it"):
    box(page).fill(text)
    press(page, button)


def play(page, text):
    paste(page, text, "Play it, with no spoilers")
    expect(page.locator(".answer")).to_be_visible()


def cell(page, name):
    return page.locator(f'.cell[aria-label^="{name}:"]')


def state(page, name, words):
    expect(cell(page, name)).to_have_attribute("aria-label", f"{name}: {words}")


def part(page, words):
    return page.locator(".part", has=page.locator(".words", has_text=words))


def editor(page, words):
    """Opened, if it is not yet."""
    row = part(page, words)
    expect(row).to_be_visible()
    if not row.locator(".editor").count():
        row.locator(".reading button").click()
    return row


def shows_no_notation(page):
    assert not NOTATION.findall(page.locator("#app").inner_text())
