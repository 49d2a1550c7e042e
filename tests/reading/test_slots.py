"""Values and categories that no list names."""

import os
import subprocess
import sys
import time

import pytest
from texts import EINSTEIN_EN, EINSTEIN_ZH

from cluegrid.language.vocabulary import detect_language, vocabulary
from cluegrid.reading.stock.inventory import Inventory, Listing
from cluegrid.reading.stock.slots import fill_from_slots
from cluegrid.reading.stock.traits import described
from cluegrid.reading.text.layout import lay_out
from cluegrid.reading.text.lines import numbered_lines, tidy


def filled(text, *lists, size=0, label=""):
    code = detect_language(text)
    listings = [described(Listing("", each.split(), 1, label), vocabulary(code)) for each in lists]
    size = size or max((len(listing.values) for listing in listings), default=0)
    passages = lay_out(tidy(numbered_lines(text)), vocabulary(code))
    return fill_from_slots(Inventory(size, listings), passages, vocabulary(code))


def columns(inventory):
    return [",".join(listing.values) for listing in inventory.listings]


UNLISTED = {
    "verbs": (
        "Three friends had lunch. Marco ordered the calzone. Whoever drank kombucha ordered the marinara. "
        "Yuki drank tonic, and didn't order the funghi. Dana did not drink lassi.",
        ["Marco,Yuki,Dana", "calzone,marinara,funghi", "kombucha,tonic,lassi"],
    ),
    "doers and nouns": (
        "There are three sheds. The Saab driver has the tin roof. The slate roof is next to the Skoda "
        "driver. The man with the thatch roof drives a Lada.",
        ["Saab,Skoda,Lada", "tin,slate,thatch"],
    ),
    "coordination": (
        "Three pupils sit in a row. Ann brought neither the abacus nor the sextant. Bo is left of Cy. "
        "Cy brought the globe.",
        ["Ann,Bo,Cy", "abacus,sextant,globe"],
    ),
    "named in the question": (
        "Three runners raced. Tom is from Leeds. Sue is not from Bath. Raj won. Who is from York?",
        ["Tom,Sue,Raj", "Leeds,Bath,York"],
    ),
    "named in the story": (
        "Three men each play a different thing (one plays the zither).\n"
        "1. Al plays the sitar.\n2. Ben doesn't play the lute.\n3. Carl is older than Al.",
        ["zither,sitar,lute", "Al,Ben,Carl"],
    ),
    "never named": (
        "Four cars stand in a row. The red car is first. The blue car is next to the green car.",
        ["red,blue,green"],
    ),
    "one kind twice": (
        "Three boys sit in a row. The red cap is next to the blue shirt. The blue cap is left of the red "
        "shirt. The white cap is not beside the black shirt.",
        ["red,blue,white", "red,blue,black"],
    ),
    "few titles among first names": (
        "Three tenants live in a row. Hattie is next to Dr. Rao. Omar is not next to Hattie.",
        ["Hattie,Dr. Rao,Omar"],
    ),
    "动词": (
        "三位同事各订了一份外卖。小周点了麻辣烫。点酸菜鱼的人喝冰红茶。王芳没有点煲仔饭，也不喝椰汁。李强喝的是苏打水。",
        ["小周,王芳,李强", "麻辣烫,酸菜鱼,煲仔饭", "冰红茶,椰汁,苏打水"],
    ),
    "姓和颜色": (
        "一排有三个摊位。姓马的卖糖葫芦。卖豆腐脑的在红色招牌的左边。姓何的招牌是蓝色的。卖煎饼的姓欧阳。绿色招牌在第一个。",
        ["马,何,欧阳", "糖葫芦,豆腐脑,煎饼", "红色,蓝色,绿色"],
    ),
    "问句里的值": (
        "三个孩子各养了一只宠物。小明养的不是蝈蝈。养金丝雀的比小红大。小刚不养金丝雀。谁养龙猫？",
        ["小明,小红,小刚", "蝈蝈,金丝雀,龙猫"],
    ),
}


@pytest.mark.parametrize(("text", "wanted"), UNLISTED.values(), ids=UNLISTED)
def test_unlisted_categories(text, wanted):
    inventory = filled(text)
    assert columns(inventory) == wanted
    assert all(listing.guessed for listing in inventory.listings)
    assert not inventory.doubts


@pytest.mark.parametrize(
    ("text", "names", "last"),
    [
        (EINSTEIN_EN, "color nationality pet drink smoke", "Pall Mall,Dunhill,Blends,Blue Master,Prince"),
        (EINSTEIN_ZH, "颜色 国籍 宠物 饮料 香烟", "Pall Mall,Dunhill,Blends,Blue Master,Prince"),
    ],
    ids=["en", "zh"],
)
def test_einstein(text, names, last):
    inventory = filled(text)
    assert [listing.name for listing in inventory.listings] == names.split()
    assert [len(listing.values) for listing in inventory.listings] == [inventory.size] * 5 == [5] * 5
    assert columns(inventory)[-1] == last


def test_einstein_needs_no_dictionary():
    script = "import sys, test_slots as t; t.filled(t.EINSTEIN_ZH); sys.exit('rjieba' in sys.modules)"
    subprocess.run(
        [sys.executable, "-c", script], env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}, check=True
    )


def test_surnames_beside_first_names():
    text = "Three cooks compete. Mrs. Hale beat Ann. Mr. Ito is not Bob. Carol Webb came last."
    surnames, names = filled(text).listings
    assert (surnames.values, names.values) == (["Hale", "Ito", "Webb"], ["Ann", "Bob", "Carol"])
    assert surnames.is_surname
    assert surnames.sexes == {"Hale": "woman", "Ito": "man"}
    assert surnames.aliases["Hale"] == ["Mrs. Hale"]


def test_numbers_with_one_unit_make_a_scale():
    text = "Three girls queue. The 9-year-old is first. Zoe is 7 years old. The 12-year-old is last."
    assert filled(text).listings[0].scale.numbers == [9, 7, 12]


def test_a_verb_used_once_is_no_frame():
    text = "Three pupils came. Ann brought the abacus. Bo brought the globe. Cy brought the map, but envied the abacus."
    assert filled(text).listings[1].frames == {"bring"}


def test_a_short_list_is_completed():
    text = "Ann keeps the cat. Bob doesn't keep the dog. Cy keeps a gecko."
    assert columns(filled(text, "Ann Bob Cy", "cat dog")) == ["Ann,Bob,Cy", "cat,dog,gecko"]


def test_too_many_values_are_a_doubt():
    inventory = filled("Two men sit. One drinks tea or milk. Al drinks beer. Bo drinks water, not wine.")
    assert all(len(listing.values) <= 2 for listing in inventory.listings)
    assert "can have only 2 values" in inventory.doubts[0]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (
            "Ann, who is carrying an umbrella, is ahead of Bob. Cy is reading a paper. Bob has a cold.",
            "Ann Bob Cy",
        ),
        ("Dee: Ann is first. Eve: Bob is last. Flo: Cy is not last.", "Ann Bob Cy"),
        ("小方说：“甲是第一。”小袁说：“乙是第二。”小丁说：“丙不是第三。”", "甲 乙 丙"),
    ],
)
def test_scenery_and_speakers_are_no_category(text, names):
    assert len(filled(text, names).listings) == 1


def test_nothing_is_added_to_labelled_lists():
    text = "Ann drinks tea. Bob drinks milk. The cat owner drinks water."
    assert len(filled(text, "Ann Bob Cy", "cat dog fish", label="list").listings) == 2


@pytest.mark.parametrize("sentence", ["Ann{0} keeps the pet{0}s, or $. ", "养甲{0}的人喝的是乙，"])
def test_a_long_text_is_quick(sentence):
    text = "".join(sentence.format(chr(0x4E00 + n)) + "\n" * (n % 5 == 0) for n in range(3_000))
    started = time.perf_counter()
    filled(text, size=5)
    assert time.perf_counter() - started < 5
