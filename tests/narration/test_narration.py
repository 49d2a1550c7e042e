"""The words of explanations."""

import json
import re

import pytest
from commands import run
from texts import EINSTEIN_EN, EINSTEIN_ZH, ROOT, case

import cluegrid
from cluegrid.rendering.numbered import step_texts


def told(puzzle):
    explanation = cluegrid.explain(cluegrid.read(puzzle) if isinstance(puzzle, str) else puzzle)
    return "\n".join([*step_texts(explanation.steps), *(each.text for each in explanation.answers)])


def example(name):
    return (ROOT / "examples" / name).read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        (
            EINSTEIN_EN,
            ["the Swede lives in house 5", "house 4 is green", "the Dane drinks tea", "Answer: German"],
        ),
        (EINSTEIN_ZH, ["养猫的人", "丹麦人喝茶", "第4栋房子是绿色的", "理解为绿色房子紧挨在白色房子的左边"]),
        (example("race.zh.txt"), ["结果每人都只猜对了一半", "后半句为假，因为小冬是第2名。所以前半句为真"]),
        (example("culprit.zh.txt"), ["假设甲拿走了钥匙", "丁的话为真", "2句真话"]),
        (example("table.txt"), ["Seats are numbered 1 to 5 clockwise", "on one's left"]),
        (example("exam.en.txt"), ["the atlas is shelved 1st", "Answer: C"]),
    ],
    ids=range(6),
)
def test_steps_use_the_storys_own_words(text, phrases):
    words = told(text)
    assert [phrase for phrase in phrases if phrase.lower() not in words.lower()] == []
    assert not re.search("goes with|go with|对应", words) and words.count("Seats are numbered") <= 1


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("style", ["row", "grid", "table", "half-right"])
def test_generated_keys_use_their_themes_words(language, style):
    for sheet in cluegrid.generate(size="4x4", style=style, language=language, seed=3, count=6, steps=True):
        words = "\n".join(step_texts(sheet.steps))
        assert words and not re.search("goes with|go with|对应|no short argument|没有简短", words), words


def test_a_hard_step_gives_its_cases():
    first = cluegrid.explain(case("dives.txt")).steps[0].text.splitlines()
    assert "The Dauntless is either the wreck at 60 ft" in first[0] and len(first) == 4
    assert first[-1] == "Either way, Alma did not go to 60 ft."


def test_a_hidden_order_is_shown():
    assert "按年龄排：阿武 > 司机（即阿杰） > 裁缝" in told(case("ages.zh.txt"))


def test_clues_in_one_sentence_are_cited_one_by_one():
    assert set(re.findall(r"线索(\d)", told(case("run-on.zh.txt")))) == set("12345")


def test_each_option_is_proved_or_shown_by_an_example():
    first, second = cluegrid.explain(case("duty.zh.txt")).answers
    assert (first.answer, second.answer) == ("B", "D") and first.text.startswith("前提：钱在周一值班。")
    assert first.steps[0].assumes == ("premise",)
    assert all(f"{label}（" in each.text for label in "ABCD" for each in (first, second))
    assert "线索2：「钱在孙的前一天值班」" in second.text and "例如【周一：" in second.text


def test_a_question_leaves_out_what_it_does_not_need():
    lists = "@category name: Ann, Bob, Cy, Di\n@category pet: cat, dog, fish, owl\n@arrangement none\n"
    clues = "1. Ann in {cat, dog}\n2. Ann != dog\n3. Bob != dog and Bob != fish\n"
    words = told(f'@cluegrid 2\n{lists}{clues}@ask pet(Ann): "What has Ann?"')
    assert "Ann keeps the cat" in words.replace("keeps cat", "keeps the cat") and "Bob" not in words


def test_the_command_ends_with_the_answer_and_the_table():
    path = ROOT / "examples/einstein.en.txt"
    lines = [line.split() for line in run("explain", path).stdout.splitlines() if line.strip()]
    assert lines[-9] == ["Answer:", "German"] and lines[-3][:2] == ["4", "green"] and "fish" in lines[-3]
    short, long = (json.loads(run("explain", path, "--json", *more).stdout) for more in ([], ["--detail"]))
    assert short["answers"][0]["answer"] == "German" and len(long["steps"]) > 2 * len(short["steps"])
    assert run("explain", ROOT / "tests/cases/duty.zh.txt").returncode == 0


def test_values_that_look_like_templates_stay_text():
    words = told(
        '@category "{who}": "{a}", "%s", x\n@category "b{}": "{0}", "\\\\1", y\n"{a}" = "{0}"\nx = y\nx = 1\n"%s" = 2'
    )
    assert "{a}" in words and "{0}" in words


def test_people_pay_what_their_things_cost():
    lists = "Buyers: Ann, Bob, Cy\nItems: lamp, clock, vase\nPrices: $5, $10, $15\n"
    words = told(
        f"{lists}1. The lamp cost $15.\n2. The vase cost $5.\n3. Ann bought the clock.\n4. Bob paid more than Cy."
    )
    assert "Ann paid $10" in words and not re.search("(?:Ann|Bob|Cy|who) cost", words)


def test_a_printed_key_argues_its_answers():
    sheet = cluegrid.worksheet(case("duty.zh.txt"), steps=True)
    assert [text.splitlines()[-1] for text in sheet.arguments] == ["答案：B", "答案：D"]
    record = cluegrid.to_record(next(cluegrid.generate(seed=1, steps=True)))
    assert record["steps"][-1].endswith(f"Answer: {record['answer']}")
