"""Mending a reading on the page, and taking a text from a file or through a model."""

import base64

import pytest
from commands import sheet_of
from pages import SMALL, TANK, TANK_ZH, box, editor, part, paste, play, press, shows_no_notation, tab
from playwright.sync_api import expect
from stand_in import FAITHFUL, PETS
from texts import EINSTEIN_EN, EINSTEIN_ZH

pytestmark = pytest.mark.slow

PLANTS = "My three houseplants each stand in a different room. The fern is not in the kitchen. The cactus is in the study. The orchid is not in the bathroom. Where is the fern?"
TANKS = pytest.mark.parametrize(
    ("text", "sentence", "meant", "answer"),
    [(TANK, "in a tank", "Bob has the fish.", "Cy"), (TANK_ZH, "缸里", "小李养鱼。", "小张")],
    ids=["en", "zh"],
)


def reword(page, sentence, words):
    row = editor(page, sentence)
    row.get_by_label("Say it in other words").fill(words)
    row.get_by_role("button", name="Read again").click()
    return row


def choose(row, a, relation, b):
    for name, label in (("This value", a), ("Relation", relation), ("That value", b)):
        row.get_by_label(name, exact=True).last.select_option(label=label)


def give_lists(page, **lists):
    for at, (name, values) in enumerate(lists.items()):
        row = page.locator(".list").nth(at)
        while row.locator(".chip").count():
            row.locator(".chip button").first.click()
        row.get_by_label("Name of the list").fill(name)
        row.get_by_label("Add values").press_sequentially(values)
    press(page, "Use these lists")


@TANKS
def test_a_reworded_sentence_keeps_its_words_and_its_undo(page, text, sentence, meant, answer):
    paste(page, text)
    expect(part(page, sentence).locator(".editor")).to_be_visible()
    shows_no_notation(page)
    reword(page, sentence, meant)
    expect(page.locator(".verdict strong")).to_have_text(answer)
    page.reload()
    expect(part(page, sentence).locator(".reworded")).to_have_text(meant)
    shows_no_notation(page)
    press(page, "Undo the last correction")
    expect(page.locator(".status.incomplete")).to_be_visible()
    press(page, "Redo it")
    expect(page.locator(".verdict strong")).to_have_text(answer)
    tab(page, "Puzzle")
    expect(box(page)).to_have_value(text)


@TANKS
def test_a_rewording_that_is_no_clue_gets_a_message(page, text, sentence, meant, answer):
    paste(page, text)
    for words, message in ((meant[:-1] + "?", "That is a question"), ("   ", "Write the sentence")):
        expect(reword(page, sentence, words).locator(".trouble")).to_contain_text(message)
    expect(page.get_by_role("button", name="Undo the last correction")).to_have_count(0)


@pytest.mark.parametrize(
    ("text", "sentence", "meant"),
    [
        (
            TANK.replace("Bob's pet lives in a tank", "Bob is closer to Cy than to Ann"),
            "closer",
            "Bob has the fish.",
        ),
        (TANK_ZH.replace("小李的宠物整天待在缸里", "小李的宠物比小张的离小王更近"), "更近", "小李养鱼。"),
    ],
    ids=["en", "zh"],
)
def test_a_sentence_in_mid_line_is_set_aside_and_counts_again(page, text, sentence, meant):
    paste(page, text)
    expect(page.locator(".is-unread")).to_have_count(1)
    press(page, "It is no clue")
    expect(part(page, sentence).locator(".state")).to_have_text("set aside")
    expect(page.locator(".is-unread")).to_have_count(0)
    shows_no_notation(page)
    reword(page, sentence, meant)
    expect(page.locator(".count")).to_have_text("1 solution")


def test_lists_replace_the_first_guess(page):
    paste(page, PLANTS)
    press(page, "Correct the lists")
    give_lists(page, Plant="fern, cactus, orchid", Room="kitchen, study, bathroom")
    expect(page.locator(".answer thead th")).to_have_text(["Plant", "Room"])
    expect(page.locator(".verdict strong")).to_have_text("bathroom")


def test_the_form_opens_where_no_lists_were_found_and_names_a_short_one(page):
    paste(page, "Who has which? Nobody will say.")
    give_lists(page, Name="Ann, Bob, Cy", Pet="cat, dog")
    expect(page.locator(".lists .trouble")).to_contain_text("“Pet” has 2 values")
    page.reload()
    page.locator(".list").nth(1).get_by_label("Kind of list").select_option("shared")
    press(page, "Use these lists")
    row = editor(page, "Nobody will say")
    choose(row, "Ann", "has the same Pet as", "Bob")
    press(page, "+ Another part")
    row.get_by_label("This value").last.select_option(label="cat")
    row.get_by_label("Relation", exact=True).last.select_option(label="has exactly N members")
    row.get_by_label("The number N").last.fill("1")
    press(page, "Use this")
    expect(page.locator(".answer td")).to_have_text(["Ann", "dog", "Bob", "dog", "Cy", "cat"])


def test_the_picker_has_the_words_of_a_race(page):
    paste(
        page,
        "Ann, Bob and Cy ran a race. Cy finished last. Bob saw only the back of Ann all the way. Who won?",
    )
    row = editor(page, "the back of")
    choose(row, "Bob", "is somewhere after", "Ann")
    expect(row.get_by_role("option", name="left")).to_have_count(0)
    press(page, "Use this")
    expect(page.locator(".verdict strong")).to_have_text("Ann")
    expect(part(page, "the back of").locator(".meaning")).to_have_text("Ann is somewhere before Bob")


def test_an_assumption_that_lapses_is_named(page):
    paste(page, EINSTEIN_ZH)
    expect(page.locator(".status")).to_contain_text("assumption")
    tab(page, "Puzzle")
    paste(page, EINSTEIN_ZH + "\n16、德国人养猫")
    expect(page.get_by_text("No longer assumed")).to_contain_text("directly")
    expect(page.locator(".advice")).to_contain_text("directly beside: 0; if anywhere on that side: 4")


def test_a_clash_has_its_reason_and_one_clue_to_drop(page):
    paste(page, EINSTEIN_EN + "\n16. The German keeps cats.")
    expect(page.locator("li.clashes")).to_have_attribute("data-id", "16")
    expect(page.locator(".clash .step")).to_contain_text("contradiction")
    press(page, "Leave out 16")
    expect(page.locator(".verdict strong")).to_have_text("German")


def test_a_player_mends_with_no_spoiler(page):
    play(page, TANK)
    page.get_by_role("link", name="Check the reading").click()
    reword(page, "in a tank", "Bob has the fish.")
    expect(page.get_by_text("Every sentence is accounted for")).to_be_visible()
    expect(page.locator(".answer, .verdict")).to_have_count(0)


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
    expect(part(page, "talks back").locator(".reading")).to_contain_text(
        "read by a modelBob goes with parrot"
    )
    shows_no_notation(page)
    tab(page, "Puzzle")
    expect(box(page)).to_have_value(PETS)
    page.context.close()


@pytest.mark.parametrize("way", ["choose", "drop", "paste"])
def test_the_text_of_a_pdf_goes_into_the_box(page, way):
    sheet = sheet_of(SMALL)
    expect(box(page)).to_be_visible()
    if way == "choose":
        page.locator("input[type=file]").set_input_files(
            {"name": "a.pdf", "mimeType": "application/pdf", "buffer": sheet}
        )
    else:
        page.evaluate(
            """([way, code]) => {
                const data = new DataTransfer();
                data.items.add(new File([Uint8Array.from(atob(code), (c) => c.charCodeAt(0))], "a.pdf", { type: "application/pdf" }));
                dispatchEvent(way === "drop" ? new DragEvent(way, { dataTransfer: data }) : new ClipboardEvent(way, { clipboardData: data }));
            }""",
            [way, base64.b64encode(sheet).decode()],
        )
    expect(page.locator(".report")).to_contain_text("Check the text")
    press(page, "Solve it")
    expect(page.locator(".verdict")).to_have_text("Who has the cat? Ann")
