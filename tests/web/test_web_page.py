"""The page's views, in a browser."""

import re

import pytest
from hard_puzzles import HARD
from pages import SMALL, box, cell, paste, play, press, state, tab
from playwright.sync_api import expect
from texts import EINSTEIN_EN, EINSTEIN_ZH, ROOT, ROW

import cluegrid

pytestmark = pytest.mark.slow

HOSTILE = "<img src=x onerror=window.hit=1>"


def example(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_switch_for_left_of_and_clashing_clues(page):
    paste(page, EINSTEIN_ZH)
    expect(page.locator(".status")).to_contain_text("rests on this assumption")
    page.locator(".side select").select_option("somewhere")
    expect(page.locator(".count")).to_have_text("7 solutions")
    page.get_by_role("link", name="Puzzle").click()
    paste(page, SMALL.replace("Who", "5. Ann is third.\nWho"))
    expect(page.locator("li.clashes .number")).to_have_text(["1", "5"])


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
    page.get_by_role("button", name="Try a guess").dblclick()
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
    root = page.locator("html")
    assert root.evaluate("root => [root.scrollWidth - root.clientWidth, root.dataset.theme]") == [0, "dark"]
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
    for view, part in (("Play", ".staircase"), ("Follow", ".told"), ("Solve", ".answer")):
        tab(page, view)
        expect(page.locator(part)).to_contain_text(HOSTILE)
        expect(page.locator("#sheet")).to_contain_text(HOSTILE)
        assert (page.locator("img[src=x]").count(), page.evaluate("window.hit")) == (0, None)
    page.goto(link[:-30])
    expect(page.get_by_role("alert")).to_contain_text("damaged")


def test_a_hard_puzzle_can_be_cancelled_and_an_error_loses_no_text(page):
    paste(page, HARD)
    press(page, "Cancel")
    expect(page.locator("#notice")).to_contain_text("Cancelled")
    tab(page, "Puzzle")
    paste(page, ROW + "1. Ann is in house 9.")
    expect(page.locator(".status")).to_contain_text("Line 5: There is no position 9")
    tab(page, "Puzzle")
    expect(box(page)).to_have_value(ROW + "1. Ann is in house 9.")


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (1920, 900), (390, 844)])
def test_the_tools_the_verdict_and_a_hints_cell_are_in_the_window(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    box(page).fill(EINSTEIN_EN)
    page.mouse.wheel(0, 2000)
    press(page, "Play it, with no spoilers")
    expect(page.locator(".toolbar")).to_be_in_viewport(ratio=1)
    cell(page, "dogs, Brit").dblclick()
    cell(page, "dogs, Swede").click()
    expect(page.locator(".outcome .status.none")).to_be_in_viewport(ratio=1)
    page.locator(".board").evaluate("board => board.scrollTo(0, 0)")
    press(page, "Hint")
    press(page, "More")
    on_top = "cell => { const { x, y } = cell.getBoundingClientRect(); return document.elementFromPoint(x + 9, y + 9) === cell; }"
    assert page.locator(".staircase .wrong").evaluate(on_top)
    expect(page.locator(".hint .step")).to_be_in_viewport(ratio=1)


def test_long_names_differ_and_seats_are_explained(page):
    streets = "Streets: " + ", ".join(
        f"Upper Saint Margaret Street {end}" for end in ("North", "South", "East", "West")
    )
    play(
        page,
        f"Four friends sit at a round table.\nNames: Ann, Bob, Cy, Di\n{streets}\n1. Ann sits next to Bob.",
    )
    labels = page.locator(".staircase .top").all_inner_texts()
    assert len({*labels}) == 8 and max(map(len, labels)) <= 16
    expect(page.locator("#app .clues")).to_contain_text("clockwise")


def test_liars_are_solved_followed_and_played(page):
    paste(page, example("examples/culprit.zh.txt"))
    expect(page.locator(".verdict strong")).to_have_text("乙")
    expect(page.locator(".answer thead th")).to_have_text(["人", "当事者"])
    tab(page, "Follow")
    page.get_by_role("slider").press("End")
    expect(cell(page, "乙, 当事者")).to_have_class(re.compile("tick"))
    tab(page, "Play")
    for name in "甲丙丁":
        cell(page, f"{name}, 当事者").click()
    cell(page, "乙, 当事者").dblclick()
    expect(page.get_by_text("Solved: every clue holds.")).to_be_visible()


def test_a_tick_under_a_shared_value_crosses_only_its_row(page):
    play(page, "@category name: Ann, Bob, Cy\n@shared team: red, blue\n1. team(Ann) = team(Bob)")
    cell(page, "Ann, red").dblclick()
    state(page, "Ann, blue", "crossed automatically")
    state(page, "Bob, red", "empty")
    cell(page, "Bob, blue").dblclick()
    expect(page.locator("li.broken")).to_have_attribute("data-id", "1")


def test_options_are_answered_argued_and_played(page):
    paste(page, example("tests/cases/duty.zh.txt"))
    expect(page.locator(".option.right")).to_have_text(["(B) 李在周三值班", "(D) 赵在周二值班"])
    tab(page, "Follow")
    press(page, "Next step")
    expect(page.locator(".told")).to_contain_text("如果钱在周一值班")
    expect(cell(page, "钱, 周一")).to_have_class(re.compile("tick.*trial"))
    tab(page, "Play")
    first = page.locator(".quiz").first
    for option, verdict in (("(A)", "Not that one."), ("(B)", "Right.")):
        first.get_by_label(option).check()
        first.get_by_role("button").click()
        expect(first.locator(".status")).to_have_text(verdict)
    first.get_by_text("and why").click()
    expect(first.locator(".step")).to_contain_text("答案：B")
    expect(page.locator(".cautions")).to_be_empty()


def test_a_failed_request_leaves_no_stale_verdict_and_can_be_tried_again(page):
    play(page, "Names: Ann, Bob\nPets: cat, dog\n1. Ann has the cat.")
    for name in ("Ann, cat", "Bob, dog"):
        cell(page, name).dblclick()
    expect(page.locator(".outcome")).to_contain_text("Solved")
    page.route("**/api/*", lambda route: route.abort())
    cell(page, "Ann, cat").click()
    expect(page.locator(".outcome")).to_have_text(re.compile("^The server did not answer"))
    for name, shown in (("Follow", ".told .step"), ("Solve", ".answer")):
        page.route("**/api/*", lambda route: route.abort())
        tab(page, name)
        expect(page.locator(".failure")).to_be_visible()
        page.unroute("**/api/*")
        press(page, "Try again")
        expect(page.locator(shown)).to_be_visible()
        expect(page.get_by_text("did not answer")).to_have_count(0)


def test_the_sheet_has_its_assumption_and_a_key_only_when_asked(page):
    play(page, EINSTEIN_ZH)
    expect(page.locator("#sheet .puzzle")).to_contain_text("紧挨着")
    page.get_by_label("with the solution").check()
    expect(page.locator("#sheet .key")).to_have_count(1)
    page.get_by_label("with the solution").uncheck()
    expect(page.locator("#sheet .puzzle")).to_have_count(1)
    expect(page.locator("#sheet .key")).to_have_count(0)
    press(page, "Share a link")
    expect(page.locator(".extras")).to_contain_text("only where cluegrid is running")


def test_errors_are_in_the_language_of_the_interface(page):
    press(page, "中文")
    press(page, "求解")
    expect(page.locator("#notice")).to_contain_text("请先粘贴")
    page.get_by_label("人数").select_option("2")
    page.get_by_label("题型").select_option("table")
    press(page, "出题")
    expect(page.locator("#notice")).to_contain_text("出不了")
    page.locator("input[type=file]").set_input_files(
        {"name": "a.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.4 cut"}
    )
    expect(page.locator("#notice")).to_contain_text("已损坏")
    paste(page, "Nothing to see.", "求解")
    expect(page.locator(".status")).to_contain_text("没有找到列表")
