"""What each kind of wording means."""

import pytest
from texts import ROW, ROW_ZH, SHOP, SHOP_ZH, TABLE, clues_of

import cluegrid

READINGS = {
    ROW: """
Ann owns the cat. | Ann = cat
The cats are kept by Ann. | cat = Ann
Ann bakes. | Ann = baker
Ann has nothing to do with the owl. | Ann != owl
Ann, who is not the vet, keeps the dog. | Ann != vet and Ann = dog
Ann is the pilot, and she doesn't own the fish. | Ann = pilot and Ann != fish
Ann doesn't own the cat or the dog. | Ann != cat and Ann != dog
Ann doesn't own the cat, and neither does Bob. | Ann != cat and Bob != cat
Neither Ann nor Bob spots the owl. | Ann != owl and Bob != owl
Ann is in house 3. | Ann = 3
Ann is second from the right. | Ann = 3
Counting from the right, Ann is first. | Ann = 4
Ann is at one of the ends. | Ann in {1, 4}
Ann is in an odd position. | Ann in {1, 3}
Ann is directly left of Bob. | Ann + 1 = Bob
Ann is somewhere to the right of Bob. | Ann > Bob
Ann lives two houses to the left of Bob. | Ann + 2 = Bob
Ann is on Bob's immediate right. | Bob + 1 = Ann
The house directly to the left of Ann has the dog. | dog + 1 = Ann
Ann's neighbour owns the dog. | |dog - Ann| = 1
Ann's left neighbour owns the dog. | dog + 1 = Ann
Ann has Bob immediately to her right. | Ann + 1 = Bob
Ann and Bob are not both at the ends. | not (Ann in {1, 4} and Bob in {1, 4})
Ann lives within two houses of Bob. | Ann - Bob in {-2, -1, 1, 2}
Ann and Bob are not next to each other. | |Ann - Bob| != 1
There is one house between Ann and the vet. | |Ann - vet| = 2
There is at least one house between Ann and Bob. | Ann - Bob in {-3, -2, 2, 3}
Two people live to the left of Ann. | Ann = 3
Ann is somewhere between Bob and Cy, in that order. | Ann > Bob and Cy > Ann
Ann is immediately before or after Bob. | |Ann - Bob| = 1
Ann is either the vet or the cat owner. | exactly 1 of (Ann = vet, Ann = cat)
Neither Ann nor the vet owns the cat. | Ann != cat and vet != cat and Ann != vet
If Ann is the vet, then Bob owns the dog. | Ann != vet or Bob = dog
Bob owns the dog unless Ann is the vet. | Ann = vet or Bob = dog
Ann is the vet only if Bob owns the dog. | Ann != vet or Bob = dog
Exactly one of Ann and Bob is in house 1. | exactly 1 of (Ann = 1, Bob = 1)
Of Ann and Bob, one is the vet and the other owns the cat. | ((Ann = vet and Bob = cat) or (Bob = vet and Ann = cat)) and vet != cat
Ann, the vet and the dog owner are three different people. | Ann != vet and Ann != dog and vet != dog
Ann borrowed a ladder from the baker. | Ann != baker
Ann is older than the baker. | age(Ann) > age(baker)
""",
    SHOP: """
The lamp cost $8. | lamp = $8
The lamp cost $8 more than the vase. | Prices(lamp) = Prices(vase) + 8
The lamp was cheaper than the vase. | Prices(vase) > Prices(lamp)
The lamp cost at least $8 more than the vase. | Prices(lamp) - Prices(vase) >= 8
Ann is 2 years younger than Bob. | Ages(Bob) = Ages(Ann) + 2
Ann is not as old as Bob. | Ages(Bob) > Ages(Ann)
Ann is twice as old as Bob. | Ages(Ann) = 2 * Ages(Bob)
Ann paid half as much as Bob. | Prices(Ann) = 0.5 * Prices(Bob)
Ann arrived an hour after Bob. | Times(Ann) = Times(Bob) + 60
Ann paid over $8. | Ann in {$12, $20}
Ann paid no more than Bob. | not (Prices(Ann) > Prices(Bob))
Ann was born before Bob. | Ages(Ann) > Ages(Bob)
Ann came at 1 pm. | Ann = "1:00pm"
Ann is the second-oldest. | Ann = "30"
The oldest person paid $4. | "40" = $4
""",
    TABLE: """
Ann sits opposite Bob. | Bob + 3 = Ann
Ann sits on Bob's left. | Bob + 1 = Ann
Ann sits second to the right of Bob. | Ann + 2 = Bob
""",
    ROW_ZH: """
甲养斑马。 | 甲 = 斑马
养马的不是医生。 | 马 != 医生
甲既不是医生，也不养猫。 | 甲 != 医生 and 甲 != 猫
甲不是医生，乙也不是。 | 甲 != 医生 and 乙 != 医生
甲是右数第二个。 | 甲 = 3
甲不在两端。 | 甲 not in {1, 4}
甲紧挨在乙的左边。 | 甲 + 1 = 乙
甲的右边紧挨着养狗的人。 | 甲 + 1 = 狗
甲和乙分别养猫和狗。 | 甲 = 猫 and 乙 = 狗
甲和乙之间最多隔一个人。 | 甲 - 乙 in {-2, -1, 1, 2}
并非甲养猫且乙养狗。 | not (甲 = 猫 and 乙 = 狗)
甲不与乙相邻。 | |甲 - 乙| != 1
甲和乙之间隔着两个人。 | |甲 - 乙| = 3
甲的左边有两个人。 | 甲 = 3
甲要么是医生，要么养猫。 | exactly 1 of (甲 = 医生, 甲 = 猫)
甲不是医生就是教师。 | 甲 = 医生 or 甲 = 教师
如果甲是医生，那么乙养狗。 | 甲 != 医生 or 乙 = 狗
只有甲是医生，乙才养狗。 | 乙 != 狗 or 甲 = 医生
除非甲是医生，否则乙养狗。 | 甲 = 医生 or 乙 = 狗
丙比医生年龄大。 | 年龄(丙) > 年龄(医生)
丙没有医生高。 | 高度(医生) > 高度(丙)
甲向司机借过钱。 | 甲 != 司机
""",
    SHOP_ZH: """
台灯比花瓶贵4元。 | 价格(台灯) = 价格(花瓶) + 4
甲比乙早两天。 | 日期(乙) = 日期(甲) + 2
甲在乙的前一天。 | 日期(乙) = 日期(甲) + 1
甲花了12元以上。 | 甲 in {"12元", "20元"}
甲是星期三买的。 | 甲 = 周三
台灯的价格是花瓶的两倍。 | 价格(台灯) = 2 * 价格(花瓶)
""",
}
CASES = [
    (setup, *line.split(" | ", 1)) for setup, lines in READINGS.items() for line in lines.strip().splitlines()
]


def reading_of(setup, sentence):
    [clue] = [
        each
        for each in cluegrid.read(f"{setup}1. {sentence}", left_of="somewhere").source.sentences
        if each.text == sentence
    ]
    return clue


@pytest.mark.parametrize(("setup", "sentence", "reading"), CASES, ids=[case[1] for case in CASES])
def test_a_sentence_has_its_reading(setup, sentence, reading):
    assert reading_of(setup, sentence).reading == reading


@pytest.mark.parametrize(("setup", "sentence", "reading"), CASES, ids=[case[1] for case in CASES])
def test_a_not_anywhere_changes_the_reading(setup, sentence, reading):
    spaced = sentence.isascii()
    cuts = [at for at, character in enumerate(sentence[:-1]) if character == " " or not spaced]
    for at in cuts:
        negated = sentence[:at] + (" not" if spaced else "不") + sentence[at:]
        if "不过" not in negated:  # which is a word of its own, "but"
            assert reading_of(setup, negated).reading != reading, negated


@pytest.mark.parametrize(
    ("setup", "sentence"),
    [
        (ROW, "Ann is twice as old as the baker."),
        (ROW, "Ann owns the cat, except on Sundays."),
        (ROW, "Ann is closer to Bob than Cy is."),
        (ROW, "Ann outran Bob."),
        (ROW, "Ann owns the cat unless it rains."),
        (ROW, "Ann lives next to the giraffe."),
        (ROW, "Ann thinks that Bob owns the cat."),
        (ROW, "Some of these clues are false."),
        (ROW, "Ann sits opposite Bob."),
        (ROW, "Ann lives next to the cat owner's neighbour."),
        (ROW, "Ann lives next to someone who does not have the cat."),
        (ROW, "Only Ann lives left of Bob."),
        (ROW, "Ann lives in houses 2 to 4."),
        (ROW, "Both of Ann's neighbours are in odd houses."),
        (ROW, "All the clues are the opposite of the truth."),
        (SHOP, "Of Ann, Bob and Cy, Ann is the oldest."),
        (SHOP, "Ann paid 50% more than Bob."),
        (SHOP, "Ann paid as much as Bob and Cy together."),
        (ROW_ZH, "甲不一定养猫。"),
        (ROW_ZH, "甲不是医生，乙也是。"),
        (SHOP, "Ann paid $7."),
        (SHOP, "Ann and Bob paid $12 combined."),
        (ROW_ZH, "除了甲，没有人养猫。"),
        (ROW_ZH, "甲至少养猫。"),
    ],
)
def test_what_is_not_understood_is_unread(setup, sentence):
    puzzle = cluegrid.read(f"{setup}1. {sentence}")
    assert [each.text for each in puzzle.source.sentences if each.state == "unread"] == [sentence]
    assert cluegrid.solve(puzzle).status == "incomplete"


@pytest.mark.parametrize(
    "sentence", ["Herrings are fish.", "Ann has a bike.", "The vet lives next to the person with a hat."]
)
def test_a_red_herring_is_ignored(sentence):
    assert [each.state for each in clues_of(f"{ROW}1. Ann is Cy's neighbour.\n2. {sentence}")] == [
        "read",
        "ignored",
    ]


def test_a_neither_that_denies_nothing_is_unread():
    assert [each.state for each in clues_of(f"{ROW}1. Neither Ann nor Bob rooms with the cat.")] == ["unread"]


def test_one_character_of_a_value_is_not_found_inside_another_word():
    lists = "姓名：甲、乙、丙\n外语：英语、法语、日语\n车辆：房车、卡车、跑车\n房租：1元、2元、3元\n"
    found = clues_of(lists + "1. 甲常写日记。\n2. 乙比丙多付1元房租。")
    assert [each.reading for each in found] == [None, "房租(乙) = 房租(丙) + 1"]
