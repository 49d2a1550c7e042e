"""One visit in a browser, quick enough for every run."""

from pages import press
from playwright.sync_api import expect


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
    expect(page.locator(".plot polyline")).to_have_count(2)
    press(page, "Dark")
    paint = (
        "[...document.querySelectorAll('.plot rect, .plot text')].map((each) => getComputedStyle(each).fill)"
    )
    assert page.evaluate(paint)[:2] == ["none", "rgb(230, 230, 224)"]
