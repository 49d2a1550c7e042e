"""Whole texts: layouts, truth rules, questions, doubts and refusals."""

import itertools
import json
import re

import pytest
from texts import EINSTEIN_EN, EINSTEIN_ZH, MODEL_WRITTEN, ROOT, ROW, clues_of, table_of

import cluegrid

CLUES = "1. Ann owns the cat.\n2. Bob does not own the dog.\n"
PETS = [["ann", "cat"], ["bob", "fish"], ["cy", "dog"]]
# Model-written puzzles as untidy as real ones, with how many are read. Nothing was mended for the unseen.
UNTIDY = {"en": 31, "zh": 33, "en-unseen": 4, "zh-unseen": 7, "en-games": 63, "zh-games": 49}
RACE = "Three friends ran a race, with no ties.\nRunners: Ann, Bob, Cy\n"


def solved(text, **options):
    return cluegrid.solve(cluegrid.read(text, **options))


@pytest.mark.parametrize("puzzle", MODEL_WRITTEN, ids=[each["id"] for each in MODEL_WRITTEN])
def test_model_written_puzzles(puzzle):
    assert verdict(puzzle) == "right"


@pytest.mark.parametrize(("name", "least_right"), UNTIDY.items())
@pytest.mark.slow
def test_untidy_puzzles_are_right_or_declined(name, least_right):
    puzzles = map(json.loads, (ROOT / f"tests/untidy/{name}.jsonl").read_bytes().splitlines())
    verdicts = {puzzle["id"]: verdict(puzzle) for puzzle in puzzles}
    assert [name for name, each in verdicts.items() if each == "wrong"] == []
    assert [*verdicts.values()].count("right") >= least_right


def verdict(puzzle):
    try:
        result = solved(puzzle["text"])
    except cluegrid.InputError:
        return "declined"
    answers = [answer for answer in result.answers if answer is not None]
    if "answer" in puzzle and answers:
        return "right" if values_in(answers[-1]) == values_in(puzzle["answer"]) else "wrong"
    if "rows" in puzzle and result.status == "unique":
        return "right" if has_its_rows(puzzle, result.rows) else "wrong"
    return "wrong" if result.status in ("none", "multiple") else "declined"


def values_in(answer):
    return {value.strip() for value in re.split("[,，、]", answer.lower())}


def has_its_rows(puzzle, rows):
    if not puzzle.get("ordered"):
        return all(any(holds_all(row, wanted) for row in rows) for wanted in puzzle["rows"])
    views = [rows[turn:] + rows[:turn] for turn in range(len(rows) if puzzle.get("circle") else 1)]
    return any(all(map(holds_all, view, puzzle["rows"])) for view in views)


def holds_all(row, wanted):
    return all(any(is_spelling_of(cell.lower(), value.lower()) for cell in row if cell) for value in wanted)


def is_spelling_of(a, b):
    """A value that no list names may be cut a little differently: dog or dogs. Its number may not differ."""
    shorter, longer = sorted((a, b), key=len)
    return shorter in longer and re.findall(r"\d+", a) == re.findall(r"\d+", b)


def test_a_number_is_no_spelling_of_a_longer_one():
    assert not holds_all(["10", "dogs"], ["1", "dog"])
    assert holds_all(["10", "dogs"], ["10", "dog"])


@pytest.mark.parametrize(
    "lists",
    [
        "Names: Ann, Bob, Cy\nPets: cat, dog, fish",
        "Names: Ann, Bob, Cy; Pets: cat, dog, fish",
        "- **Names**: `Ann`, `Bob`, `Cy`\n- **Pets**: `cat`, `dog`, `fish`",
        "Names:\n- Ann\n- Bob\n- Cy\nPets:\n- cat\n- dog\n- fish",
        "Names\nAnn\nBob\nCy\n\nPets\ncat\ndog\nfish\n",
        "| Name | Pet |\n|---|---|\n| Ann | fish |\n| Bob | cat |\n| Cy | dog |",
        "| Category | Values |\n|---|---|\n| Name | Ann, Bob, Cy |\n| Pet | cat, dog, fish |",
        "Name\tPet\nAnn\tfish\nBob\tcat\nCy\tdog",
        'names = ["Ann", "Bob", "Cy"]\npets = ["cat", "dog", "fish"]',
        "Three friends (Ann, Bob and Cy) each have one pet (a cat, a dog or a fish).",
        "Ann, Bob and Cy each have a pet: one has a cat, one has a dog and one has a fish.",
        "@category name: Ann, Bob, Cy\n@category pet: cat, dog, fish",
    ],
)
def test_lists_in_any_layout(lists):
    assert table_of(f"{lists}\n{CLUES}") == PETS


@pytest.mark.parametrize("size", [2, 3, 12, 60])
def test_plain_lines_of_any_size(size):
    names, pets = (
        [f"{first}{a}{b}o" for a in "bdgkmnprst" for b in "aeiouy"][:size] for first in ("Gu", "Mi")
    )
    clues = [f"{a} is directly left of {b}." for a, b in itertools.pairwise(names)]
    clues += [f"{pet} is in house {place}." for place, pet in enumerate(pets[2:], 3)]
    clues += [f"{pets[0]} is not {names[1]}.", f"{pets[1]} is next to {names[0]}."]
    clues += [f"{pets[0]} is somewhere to the left of {pets[1]}.", f"{pets[0]} is {names[0]}."]
    text = f"There are {size} houses in a row, numbered 1 to {size} from left to right.\n"
    text += f"Names: {', '.join(sorted(names, reverse=True))}\nPets: {', '.join(pets)}\n"
    result = solved(text + "\n".join(f"{number}. {clue}" for number, clue in enumerate(clues, 1)))
    assert (result.status, result.rows) == ("unique", [*map(list, zip(names, pets, strict=True))])


@pytest.mark.parametrize(
    ("statements", "orders"),
    [
        ('Ann: "I won. Bob was second."\nBob: "I won. Cy was second."\nEach was half right.', {"Ann Cy Bob"}),
        (
            'Exactly one of them lies.\nAnn says: "I won."\nBob says: "I won."\nCy says: "Ann was last."',
            {"Bob Cy Ann"},
        ),
        ("Only one of these is true.\n1. Ann won.\n2. Ann was not last.\n3. Bob was last.", {"Bob Ann Cy"}),
        (
            'Ann says: "I won."\nBob says: "Ann is lying."\nCy says: "Ann was not last."\nOnly one is true.',
            {"Bob Cy Ann", "Cy Bob Ann"},
        ),
        ("1. Ann won.\n2. Bob won.\n3. Ann was second.\nAll three statements are false.", {"Cy Bob Ann"}),
        (
            'Ann says: "Bob won."\nBob says: "Cy was last."\nThe winner lied, and the others told the truth.',
            {"Ann Bob Cy", "Bob Cy Ann"},
        ),
    ],
)
def test_rules_about_truth(statements, orders):
    puzzle = cluegrid.read(RACE + statements)
    assert puzzle.source.complete
    assert {" ".join(row[0] for row in each.rows) for each in cluegrid.solutions(puzzle)} == orders


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        ("Who owns the cat? Which house is Ann in?", ("Ann", "1")),
        ("What pet does Ann have?", ("cat",)),
        ("Who lives next to Ann?", ("Bob",)),
        ("Who is the vet?", (None,)),
        ("If Cy is in house 3, who is in house 4?", ("Di",)),
        ("Which must be true?\n(A) Cy is third.\n(B) Cy is right of Bob.", ("B",)),
        ("Which of the following could be true?\nA. Cy is third.\nB. Cy is first.", ("A",)),
        ("Which of the following cannot be true?\nA) Cy is third.\nB) Bob owns the cat.", ("B",)),
    ],
)
def test_questions(question, answers):
    clues = "1. Ann owns the cat.\n2. Ann is in house 1.\n3. Bob is next to Ann.\n"
    assert solved(ROW + clues + question).answers == answers


def test_clue_ids_are_the_authors_numbers_where_those_are_unique():
    assert [c.id for c in clues_of(f"{ROW}3. Ann is the vet.\n7. Bob is the baker.")] == ["3", "7"]
    assert [c.id for c in clues_of(f"{ROW}1. Ann is the vet.\n1. Bob is the baker.")] == ["1", "2"]
    assert [c.line for c in clues_of(f"{ROW}\nAnn is the vet.\n\nBob is the baker.")] == [6, 8]


def test_left_of_is_not_narrowed_when_a_clue_may_be_lost():
    for spoiled in ("16. 养狗的人有一辆自行车。", "16. 丹麦人好像喝茶。"):
        puzzle = cluegrid.read(EINSTEIN_ZH.replace("\n\n谁", f"\n{spoiled}\n谁"))
        assert (cluegrid.solve(puzzle).status, puzzle.source.assumptions) == ("incomplete", ())


def test_left_of_is_not_narrowed_when_the_text_has_directly_too():
    text = EINSTEIN_EN.replace("stands directly left", "stands left")
    assert cluegrid.read(text).source.assumptions
    contrasted = text.replace("is next door to the Norwegian", "is directly right of the Norwegian")
    assert solved(contrasted).status == "multiple"


def test_a_typo_is_read_and_reported():
    puzzle = cluegrid.read(f"{ROW}1. Ann is the pilto.")
    assert puzzle.source.sentences[-1].reading == "Ann = pilot"
    assert puzzle.source.warnings == ('line 5: "pilto" was read as "pilot"',)


def test_the_frame_decides_between_two_categories():
    text = "Names: Ann, Bob\nHair colours: red, black\nCar colours: red, blue\n1. Ann has red hair.\n2. Bob drives the red car."
    assert [c.reading for c in clues_of(text)] == ["Ann = Hair colours.red", "Bob = Car colours.red"]


def test_a_user_can_declare_an_alias_and_mark_story():
    text = f"{ROW}@alias animal doctor = vet\n1. Ann is the animal doctor.\n2. @story Bob outran Cy."
    assert [(c.state, c.reading) for c in clues_of(text)] == [("read", "Ann = vet"), ("ignored", None)]


def test_every_unread_sentence_is_named_with_the_word_that_stopped_it():
    first, second = clues_of(f"{ROW}1. Ann hates the cat.\n2. Everyone except Cy avoided the dog.")
    assert (first.line, second.line) == (5, 6)
    assert '"Ann", and was stopped by "hates"' in first.note
    assert "=" not in second.note


def test_words_passed_over_are_named():
    source = cluegrid.read(f"{ROW}1. Ann, tall as she is, has the dog.").source
    assert source.sentences[-1].reading == "Ann = dog"
    assert source.warnings == ('line 5: the words from "tall" were passed over',)


def test_nothing_is_claimed_of_lists_without_a_clue():
    assert solved(ROW).status == "incomplete"


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("  \n", cluegrid.InputError, "empty"),
        (b"\x7fELF\r\n\x1a\n\0\0\0\rIHDR\xff\xd8", cluegrid.InputError, "binary"),
        ("It was a dark and stormy night.", cluegrid.InputError, "no puzzle"),
        (ROW.replace(", owl", "") + CLUES, cluegrid.InputError, 'line 3: .*"Pets" has 3 values'),
        (ROW.replace("owl", "cat") + CLUES, cluegrid.InputError, 'line 3: "cat" is listed twice'),
        (f"{ROW}1. Bo is directly left of Ann.", cluegrid.UnknownNameError, 'line 5: "Bo".*mean "Bob"'),
        (f"{ROW}1. Zed has the cat.", cluegrid.UnknownNameError, 'line 5: "Zed"'),
        (ROW.replace("4", "5") + CLUES, cluegrid.InputError, "has 4 values, but there should be 5"),
        (f"{ROW}1. Zorg is in house 2.", cluegrid.UnknownNameError, 'line 5: "Zorg"'),
        (f"{ROW}1. Ann is in house 7.", cluegrid.InputError, "line 5: position 7 is out of range"),
        (f"{ROW}Each person speaks two languages.", cluegrid.UnsupportedPuzzleError, "not one to one"),
        ("甲、乙、丙三人每人会两种外语。", cluegrid.UnsupportedPuzzleError, "一一对应"),
        (EINSTEIN_EN * 2, cluegrid.UnsupportedPuzzleError, "lines 1 and 21"),
        ("x" * (2**20 + 1), cluegrid.LimitError, "1 MB"),
        (f"Names: {', '.join(f'N{i}x' for i in range(61))}", cluegrid.LimitError, "60 entities"),
        ("".join(f"Kind{i}: A{i}x, B{i}y\n" for i in range(41)), cluegrid.LimitError, "40 categories"),
        (ROW + "1. Ann is the vet.\n" * 5001, cluegrid.LimitError, "5,000 clues"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_bad_input_is_refused_with_its_cause(text, error, words):
    with pytest.raises(error, match=words):
        cluegrid.read(text)


def test_a_formal_count_is_no_list_of_values():
    text = "Ann, Bob, Cy and Di stand in a row.\n1. Bob = 3\n2. exactly 2 of (Ann = 1, Cy = 2, Di = 2)\n3. exactly 1 of (Ann = 2, Cy = 2, Di = 3)"
    assert cluegrid.solve(cluegrid.read(text)).rows == [["Ann"], ["Cy"], ["Bob"], ["Di"]]


def test_a_clue_on_unlisted_things_is_not_dropped_in_silence():
    text = "三间房子排成一排。\n国籍：英国人、丹麦人、瑞典人\n1. 英国人住第一间。\n2. 丹麦人住第二间。\n3. 养猫的人住在养狗的人隔壁。"
    assert "养猫的人" in cluegrid.read(text).source.warnings[0]


def test_a_declared_category_replaces_the_texts_own_list():
    text = "Ann, Bob and Cy each have a different pet: a cat, a dog or a fish.\nAnn has the cat. Bob has the dog."
    puzzle = cluegrid.read("@category animal: fish, dog, cat\n@category who: Ann, Bob, Cy\n" + text)
    assert cluegrid.solve(puzzle).rows == [["fish", "Cy"], ["dog", "Bob"], ["cat", "Ann"]]


def test_a_blank_answer_grid_gives_its_two_lists():
    text = """Three children each chose a different mask.
    |     | fox | owl | bear |
    | Ann |     |     |      |
    | Bob |     |     |      |
    | Cy  |     |     |      |
    1. Ann did not choose the fox or the owl.
    2. Bob chose the owl."""
    assert sorted(map(list, solved(text).rows)) == [["Ann", "bear"], ["Bob", "owl"], ["Cy", "fox"]]


@pytest.mark.parametrize("label", ["Names", "@category name"])
@pytest.mark.parametrize(("listed", "mentioned"), [*itertools.product(["Zo\u00eb", "Zoe\u0308"], repeat=2)])
def test_an_accent_reads_alike_whether_or_not_it_is_composed(label, listed, mentioned):
    text = f"{label}: {listed}, Bob\nPets: cat, dog\n1. {mentioned} has the cat.\nWho has the dog?"
    source = cluegrid.read(text).source
    assert (solved(text).answers, source.warnings) == (("Bob",), ())


@pytest.mark.parametrize(
    ("scale", "oldest"),
    [
        ("Years: 2, 4, 6", "6"),
        ("Years of service: 2, 4, 6", "6"),
        ("Months: 3, 6, 9", "9"),
        ("Birth month: 3, 6, 9", "3"),
        ("Birth years: 81, 85, 89", "81"),
        ("Years: 1992, 1994, 1996", "1992"),
        ("Years: 9000 BCE, 6000 BCE, 3000 BCE", "9000 BCE"),
    ],
)
def test_the_older_has_more_years_but_an_earlier_date(scale, oldest):
    text = f"Names: Ann, Bob, Cy\n{scale}\n1. Ann is senior to Bob.\n2. Bob is older than Cy."
    assert ["Ann", oldest] in solved(text).rows


def test_the_older_has_served_longer_in_chinese():
    text = "姓名：甲、乙、丙\n工龄：2年、4年、6年\n1. 甲比乙年长。\n2. 乙比丙年长。"
    assert ["甲", "6年"] in solved(text).rows


def test_a_list_may_be_set_off_by_hyphens():
    text = "Three students-Ann, Bob, and Cy-each have a different pet: a cat, a dog or a fish.\n"
    rows = solved(text + "Ann has the cat.\nBob has the dog.").rows
    assert ["Cy", "fish"] in rows


def test_a_denial_about_ones_own_thing_is_shown_as_an_assumption():
    text = "Names: Ann, Bob, Cy\nThings: hat, cap, scarf\n1. Bob never took off his hat.\n2. Ann has the cap."
    assert [each.clue for each in cluegrid.read(text).source.assumptions] == ["1"]


@pytest.mark.parametrize("noun", ["ranking", "order", "standings", "result", "line-up"])
def test_the_final_ranking_is_the_whole_table_and_not_the_last_place(noun):
    race = "Ann, Bob and Cy ran a race.\n1. Ann finished before Bob.\n2. Bob finished before Cy.\n"
    assert cluegrid.solve(cluegrid.read(f"{race}What was the final {noun}?")).answers == ()
    assert cluegrid.solve(cluegrid.read(f"{race}Who was in the final position?")).answers == ("Cy",)


@pytest.mark.parametrize(
    "text",
    [
        "Ann, Bob and Cy each have a different pet: a cat, a dog or a fish. Ann has the cat. Bob has the dog. Those two swapped last week. Who has the dog?",
        "甲、乙、丙三人分别是医生、教师、律师。甲是医生。乙是教师。后来两人互换了工作。现在谁是医生？",
        "Ann, Bob and Cy ran a race. Ann finished before Bob. Bob finished before Cy. The winner was then disqualified. Who won?",
        "Names: Amy, Ben, Cy\nClubs: chess, drama, choir\nAmy joins chess. Cy goes wherever Amy goes. Ben joins drama.",
        'Only knights and knaves live here. Knights always tell the truth, and knaves always lie. You meet two inhabitants: Ed and Jo.\n1. Ed says, "Jo is a knave."\n2. Jo says, "Ed is a knight."\nWho are the knights?',
    ],
    ids=range(5),
)
def test_what_undoes_the_clues_is_not_passed_over(text):
    assert cluegrid.solve(cluegrid.read(text)).status == "incomplete"
