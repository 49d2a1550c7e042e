"""The page, driven in Chromium. Set CHROMIUM to a browser that isn't on the PATH."""

import json
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from stand_in import FAITHFUL, PETS
from test_scans import sheet_of
from test_web_api import HARD
from texts import EINSTEIN_EN, EINSTEIN_ZH, ROOT, ROW

import cluegrid

NAMES = ("chromium", "chromium-browser", "google-chrome")
SMALL = "Three friends stand in a row.\nNames: Ann, Bob, Cy\nPets: cat, dog, owl\n1. Ann is first.\n2. Bob is directly left of the dog.\n3. Cy has the dog.\n4. Bob has the owl.\nWho has the cat?"
HOSTILE = "<img src=x onerror=window.hit=1>"
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        assert not os.environ.get("CLUEGRID_REQUIRE_ALL"), "no Chromium was found"
        pytest.skip("no Chromium was found, so the page is not tested")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


@pytest.fixture
def page(browser, site):
    context, troubles = browser.new_context(locale="en-US", viewport={"width": 1280, "height": 900}), []
    page = context.new_page()
    page.on("pageerror", troubles.append)
    page.on("console", lambda message: "Content Security" in message.text and troubles.append(message.text))
    page.on(
        "request",
        lambda request: request.url.startswith((site, "data:", "blob:")) or troubles.append(request.url),
    )
    page.goto(site)
    yield page
    context.close()
    assert not troubles


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def paste(page, text, button="Solve it"):
    page.get_by_label("The puzzle's text").fill(text)
    press(page, button)


def play(page, text):
    paste(page, text, "Play it, with no spoilers")
    expect(page.locator(".answer")).to_be_visible()


def cell(page, name):
    return page.locator(f'.cell[aria-label^="{name}:"]')


def state(page, name, words):
    expect(cell(page, name)).to_have_attribute("aria-label", f"{name}: {words}")


def test_paste_solve_and_try_things(page):
    press(page, "Einstein's riddle")
    press(page, "Solve it")
    expect(page.locator(".verdict")).to_have_text("Who keeps the fish? German")
    expect(page.locator('[data-id="1"] mark')).to_have_text(["red", "Brit"])
    expect(page.locator("li.redundant")).to_have_attribute("data-id", "15")
    page.get_by_label("Use clue 1", exact=True).uncheck()
    expect(page.locator(".count")).to_have_text("6 solutions")
    tables = set()
    for number in range(1, 7):
        press(page, "Next solution")
        expect(page.locator(".pager span")).to_have_text(f"Solution {number}")
        tables.add(page.locator(".answer").inner_text())
    assert len(tables) == 6
    expect(page.get_by_role("button", name="Next solution")).to_be_disabled()
    page.get_by_label("Method").select_option("table")
    expect(page.locator(".work")).to_contain_text("Recursive calls")
    page.get_by_label("Method").select_option("genetic")
    expect(page.locator(".plot")).to_have_js_property("complete", True)
    assert page.locator(".plot").evaluate("picture => picture.naturalWidth") > 0


def test_the_switch_for_left_of_and_clashing_clues(page):
    paste(page, EINSTEIN_ZH)
    expect(page.locator(".status")).to_contain_text("rests on this assumption")
    page.locator(".side select").select_option("somewhere")
    expect(page.locator(".count")).to_have_text("7 solutions")
    page.get_by_role("link", name="Puzzle").click()
    paste(page, SMALL.replace("Who", "5. Ann is third.\nWho"))
    expect(page.locator("li.clashes .number")).to_have_text(["1", "5"])


def test_mending_a_clue_and_the_categories(page):
    paste(page, SMALL.replace("Bob is directly left of the dog", "Bob is closer to Cy than to Ann"))
    expect(page.locator("li.unread")).to_have_attribute("data-id", "2")
    page.locator(".mend select").nth(1).select_option(label="is directly left of")
    press(page, "Use this")
    expect(page.locator(".verdict")).to_have_text("Who has the cat? Ann")
    page.get_by_text("Correct the categories").click()
    page.locator(".categories textarea").fill("Friend: Ann, Bob, Cy\nAnimal: cat, dog, owl")
    press(page, "Use these")
    expect(page.locator(".answer thead th")).to_have_text(["Position", "Friend", "Animal"])


def test_following_the_reasoning(page):
    paste(page, EINSTEIN_EN)
    page.get_by_role("link", name="Follow").click()
    state(page, "Position 1, Norwegian", "ticked, new in this step")
    expect(page.locator("li.cited").first).to_have_attribute("data-id", "9")
    press(page, "Next step")
    state(page, "Position 1, Norwegian", "ticked")
    assert page.locator(".staircase .used").count() > 0
    page.get_by_role("slider").press("End")
    expect(page.locator(".told .step")).to_contain_text("Answer: German")
    state(page, "Brit, red", "ticked")
    page.get_by_role("slider").press("Home")
    state(page, "Brit, red", "empty")


def test_a_suppositions_marks_are_rubbed_out_after_it(page):
    paste(page, next(cluegrid.generate("4x3", grade="expert", seed=1)).text)
    page.get_by_role("link", name="Follow").click()
    expect(page.locator(".told .step")).to_be_visible()
    supposed = []
    while page.get_by_role("button", name="Next step").is_enabled():
        press(page, "Next step")
        supposed.append(page.locator(".staircase .trial").count())
    assert max(supposed) > 1 and supposed[-1] == 0


def test_marking_undoing_guessing_and_reloading(page):
    play(page, SMALL)
    assert "".join(page.locator(".answer td").all_inner_texts()) == ""
    cell(page, "Position 2, Ann").dblclick()
    state(page, "Position 1, Ann", "crossed automatically")
    expect(page.locator("li.broken")).to_have_attribute("data-id", "1")
    page.keyboard.press("Control+z")
    state(page, "Position 2, Ann", "empty")
    for key in ("ArrowUp", "o"):
        page.keyboard.press(key)
    expect(page.locator(".answer td").first).to_have_text("Ann")
    press(page, "Undo")
    press(page, "Redo")
    press(page, "Try a guess")
    cell(page, "Position 3, Bob").click()
    line = page.locator('[data-id="3"] .line')
    place = line.bounding_box()
    line.click()
    assert line.bounding_box() == place
    page.get_by_label("Auto-cross").uncheck()
    page.reload()
    state(page, "Position 3, Bob", "crossed, only supposed")
    state(page, "Position 1, Bob", "empty")
    expect(line).to_have_attribute("aria-pressed", "true")
    press(page, "Drop the guess")
    state(page, "Position 3, Bob", "empty")
    state(page, "Position 1, Ann", "ticked")


def test_hints_name_a_wrong_mark_then_lead_to_the_end(page):
    play(page, SMALL)
    cell(page, "Position 1, Ann").click()
    for name in ("Hint", "More"):
        press(page, name)
    state(page, "Position 1, Ann", "crossed, wrong")
    press(page, "Rub it out")
    for _ in range(20):
        press(page, "Hint")
        expect(page.locator(".hint .step")).to_be_visible()
        if page.locator(".toolbar .primary").is_disabled():
            break
        press(page, "More")
        press(page, "Mark it")
    expect(page.get_by_text("Solved: every clue holds.")).to_be_visible()


def test_a_new_puzzle_on_a_phone_in_chinese_and_on_paper(page):
    page.set_viewport_size({"width": 390, "height": 844})
    press(page, "Dark")
    press(page, "中文")
    page.get_by_label("人数").select_option("5")
    page.get_by_label("类别").select_option("5")
    press(page, "出题")
    expect(page.locator("button.cell")).to_have_count(15 * 25)
    assert page.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.dataset.theme]"
    ) == [390, "dark"]
    assert page.locator("button.cell").first.bounding_box()["width"] >= 24
    page.emulate_media(media="print")
    expect(page.locator("#sheet svg")).to_be_visible()
    expect(page.locator("#app")).to_be_hidden()
    expect(page.locator("#sheet .key")).to_have_count(0)


def test_a_value_is_only_text_even_through_a_link(page):
    clues = [cluegrid.fixed(HOSTILE, 1), cluegrid.bound(HOSTILE, "cat")]
    play(
        page,
        cluegrid.to_notation(
            cluegrid.Puzzle({HOSTILE + "!": [HOSTILE, "Bob"], "pet": ["cat", "dog"]}, clues)
        ),
    )
    press(page, "Share a link")
    link = page.locator("input.link").input_value()
    page.evaluate("localStorage.clear()")
    page.goto("about:blank")
    page.goto(link)
    for tab, part in (("Play", ".staircase"), ("Follow", ".told"), ("Solve", ".answer")):
        page.get_by_role("link", name=tab).click()
        expect(page.locator(part)).to_contain_text(HOSTILE)
        expect(page.locator("#sheet")).to_contain_text(HOSTILE)
        assert (page.locator("img[src=x]").count(), page.evaluate("window.hit")) == (0, None)
    page.goto(link[:-30])
    expect(page.get_by_role("alert")).to_contain_text("damaged")


def test_a_stored_link_and_game_open(page, site):
    stored = json.loads((ROOT / "tests/stored/page-1.json").read_text(encoding="utf-8"))
    page.evaluate("items => Object.assign(localStorage, items)", stored["localStorage"])
    page.goto(site + stored["link"])
    state(page, "Position 1, Ann", "ticked")
    state(page, "Position 3, Bob", "crossed, only supposed")


def test_a_hard_puzzle_can_be_cancelled_and_an_error_loses_no_text(page):
    paste(page, HARD)
    press(page, "Cancel")
    expect(page.get_by_role("alert")).to_contain_text("Cancelled")
    page.get_by_role("link", name="Puzzle").click()
    paste(page, ROW + "1. Ann is in house 9.")
    expect(page.get_by_role("alert")).to_contain_text("Line 5: position 9 is out of range")
    expect(page.get_by_label("The puzzle's text")).to_have_value(ROW + "1. Ann is in house 9.")


def test_a_game_outlives_a_mend_another_tab_and_another_puzzle(page, site):
    play(page, SMALL.replace("Bob is directly left of the dog", "Bob is closer to Cy than to Ann"))
    cell(page, "Position 1, Ann").dblclick()
    press(page, "It is no clue")
    expect(page.locator("li.unread")).to_have_count(0)
    press(page, "Undo the last change to the text")
    expect(page.locator("li.unread")).to_have_count(1)
    other = page.context.new_page()
    other.goto(site + "#play")
    cell(other, "Position 3, Bob").click()
    state(page, "Position 3, Bob", "crossed")
    page.get_by_role("link", name="Puzzle").click()
    page.get_by_label("The puzzle's text").fill(EINSTEIN_EN)
    page.reload()
    expect(page.get_by_label("The puzzle's text")).to_have_value(EINSTEIN_EN)
    page.get_by_role("link", name="Solve").click()
    expect(page.locator(".verdict")).to_contain_text("German")
    page.get_by_role("link", name="Puzzle").click()
    page.get_by_role("button", name="Three friends").click()
    state(page, "Position 1, Ann", "ticked")


def test_a_model_reads_only_when_its_button_is_pressed(browser, assisted_site, model):
    page = browser.new_context(locale="en-US").new_page()
    page.goto(assisted_site)
    paste(page, PETS)
    send = page.get_by_role("button", name=f"Send the text to stand-in at 127.0.0.1:{model.server_port}")
    expect(page.locator(".status.incomplete")).to_be_visible()
    assert not model.requests
    model.says((429, {}))
    send.click()
    expect(page.locator("#notice")).to_contain_text("busy")
    model.says(FAITHFUL)
    send.click()
    expect(page.locator(".verdict")).to_have_text("Who has the cat? Ann")
    page.reload()
    expect(page.locator(".model")).to_contain_text("Bob's pet talks back.Bob goes with parrot")
    page.context.close()


def test_the_text_of_a_pdf_goes_into_the_box(page):
    sheet = {"name": "sheet.pdf", "mimeType": "application/pdf", "buffer": sheet_of(SMALL)}
    page.locator("input[type=file]").set_input_files(sheet)
    expect(page.locator("#notice")).to_contain_text("Check this text")
    press(page, "Solve it")
    expect(page.locator(".verdict")).to_have_text("Who has the cat? Ann")
