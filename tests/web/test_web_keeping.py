"""The page loses no work, and opens what earlier releases stored."""

import json

import pytest
from pages import SMALL, TANK, box, cell, editor, part, paste, play, press, state, tab
from playwright.sync_api import expect
from texts import EINSTEIN_EN, EINSTEIN_ZH, ROOT

pytestmark = pytest.mark.slow

SIMILAR = SMALL.replace("4. Bob has the owl.", "4. Ann has the owl.")


def with_stored(page, site, version):
    stored = json.loads((ROOT / f"tests/stored/page-{version}.json").read_text(encoding="utf-8"))
    page.evaluate("items => Object.assign(localStorage, items)", stored["localStorage"])
    page.goto("about:blank")
    return site + stored["link"]


def link_to(page, text):
    return page.evaluate(
        "async text => (await import('./links.js')).linkTo({ text, left_of: null, corrections: {} })", text
    )


@pytest.mark.parametrize("by_link", [True, False])
def test_a_game_of_version_1_opens_with_its_undos(page, site, by_link):
    link = with_stored(page, site, 1)
    page.goto(link if by_link else site + "#play")
    state(page, "Position 1, Ann", "ticked")
    state(page, "Position 3, Bob", "crossed, only supposed")
    for ann in ("ticked", "ticked", "crossed", "empty"):
        press(page, "Undo")
        state(page, "Position 1, Ann", ann)
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


@pytest.mark.parametrize("has_its_game", [True, False])
def test_a_link_and_a_game_of_version_2_open(page, site, has_its_game):
    link = with_stored(page, site, 2)
    if not has_its_game:
        page.goto(site)
        page.evaluate("localStorage.clear()")
    page.goto(link)
    state(page, "Ann, cat", "ticked" if has_its_game else "empty")
    tab(page, "Solve")
    expect(page.locator(".verdict strong")).to_have_text("Cy")
    expect(part(page, "in a tank").locator(".meaning")).to_have_text("Bob goes with fish")


def test_a_link_to_a_similar_puzzle_has_a_game_of_its_own(page):
    play(page, SMALL)
    cell(page, "Position 1, Ann").dblclick()
    first = page.url
    page.goto(link_to(page, SIMILAR))
    expect(page.locator("#app .clues")).to_contain_text("Ann has the owl")
    state(page, "Position 1, Ann", "empty")
    cell(page, "Position 2, Bob").click()
    page.goto(first)
    state(page, "Position 1, Ann", "ticked")
    state(page, "Position 2, Bob", "empty")


def test_an_edit_starts_with_a_copy_of_the_marks_and_corrections(page):
    paste(page, TANK)
    editor(page, "in a tank").get_by_role("button", name="It is no clue").click()
    expect(page.locator(".is-aside")).to_have_count(1)
    tab(page, "Play")
    cell(page, "Ann, cat").dblclick()
    tab(page, "Puzzle")
    play(page, TANK.replace("Who", "Cy has the dog. Who"))
    state(page, "Ann, cat", "ticked")
    tab(page, "Solve")
    expect(page.locator(".is-aside")).to_have_count(1)
    tab(page, "Puzzle")
    expect(page.locator(".recent li")).to_have_count(2)


def test_typed_text_outlives_an_example_a_new_puzzle_and_a_reload(page):
    box(page).fill("My own puzzle, half typed")
    page.reload()
    press(page, "Einstein's riddle")
    press(page, "Bring it back")
    expect(box(page)).to_have_value("My own puzzle, half typed")
    press(page, "Make one")
    expect(page.locator(".staircase")).to_be_visible()
    tab(page, "Puzzle")
    page.get_by_role("link", name="My own puzzle").click()
    expect(box(page)).to_have_value("My own puzzle, half typed")


def test_each_tab_keeps_its_puzzle_and_two_share_a_game(page, site):
    play(page, SMALL)
    other = page.context.new_page()
    other.goto(page.url)
    cell(other, "Position 3, Bob").click()
    state(page, "Position 3, Bob", "crossed")
    tab(other, "Puzzle")
    play(other, EINSTEIN_EN)
    page.reload()
    state(page, "Position 3, Bob", "crossed")


def test_no_game_drops_off_the_list_and_every_undo_is_kept(page):
    play(page, SMALL)
    for _ in range(15):
        for key in "xo":
            cell(page, "Position 1, Ann").press(key)
    expect(page.locator(".answer td").first).to_have_text("Ann")
    expect(page.locator("#sheet .puzzle")).to_have_count(1)
    page.evaluate(
        "async () => { const { newWork } = await import('./shelf.js'); for (let n = 0; n < 9; n++) newWork({ text: `Puzzle ${n}` }); }"
    )
    page.get_by_role("link", name="cluegrid").click()
    page.reload()
    page.get_by_text("2 older").click()
    row = page.locator(".recent li", has_text="Three friends")
    expect(row).to_contain_text("3×2 · Easy · 17% filled in")
    row.get_by_role("button", name="Remove").click()
    press(page, "Undo")
    row.get_by_role("link").click()
    for _ in range(30):
        press(page, "Undo")
    state(page, "Position 1, Ann", "empty")


def test_choices_outlive_a_reload(page):
    page.get_by_label("People").select_option("6")
    paste(page, EINSTEIN_ZH)
    page.locator(".side select").select_option("somewhere")
    expect(page.locator(".count")).to_have_text("7 solutions")
    page.get_by_label("Use clue 15", exact=True).uncheck()
    page.get_by_label("Method").select_option("table")
    tab(page, "Follow")
    press(page, "Next step")
    page.reload()
    expect(page.locator(".told")).to_contain_text("Step 2 of")
    tab(page, "Puzzle")
    expect(page.get_by_label("People")).to_have_value("6")
    paste(page, EINSTEIN_ZH + " ")
    expect(page.locator(".side select")).to_have_value("somewhere")
    expect(page.get_by_label("Use clue 15", exact=True)).not_to_be_checked()
    expect(page.get_by_label("Method")).to_have_value("table")
