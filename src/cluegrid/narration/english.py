"""Learns frames from English text. Only verbs that it can inflect count."""

import re
from collections import Counter

from cluegrid.language.messages import say
from cluegrid.model.category import POSITION, Category, Shared
from cluegrid.narration.frames import VALUE, Frame, Sighting, Standing, Text
from cluegrid.narration.verbs import Use, known_verbs, use_of

_WORD = re.compile(r"n't|'s|[a-z]+?(?=n't)|[a-z]+|\d+(?:st|nd|rd|th)?|[^\sa-z]")
_BE = {"is", "are", "be", "was", "were", "been"}
_HELPERS = {"does", "do", "did", "will", "must", "can", "cannot", "could", "would", "has", "have", "had"}
_ADVERBS = {
    "not",
    "n't",
    "also",
    "either",
    "neither",
    "only",
    "both",
    "never",
    "immediately",
    "directly",
    "sometime",
}
_ARTICLES = ("the", "a", "an")


class EnglishFrames:
    def __init__(self, text: Text) -> None:
        self.text = text
        self.lists = {name: frozenset(listing.split()) for name, listing in text.words["lists"].items()}
        words = _WORD.findall(text.masked)
        following = Counter(
            re.findall(rf"\bthe {VALUE} ([a-z]+) (?:is|was|must|cannot|and|or)\b", text.masked)
        )
        self.nouns = {w for w, n in following.items() if n > 1 and w not in text.vocabulary.functions}
        led = [word for word, before in zip(words[1:], words, strict=False) if before in (VALUE, "who")]
        pasts = sum(
            word in ("was", "did") or (word in known_verbs() and word == known_verbs()[word].past)
            for word in led
        )
        presents = sum(
            word in ("is", "does", "must") or (word in known_verbs() and word[-1] == "s") for word in led
        )
        self.is_past = pasts > presents
        self.pasts = Counter[str]()  # for each verb, how much more often it is past than present
        self.place_noun, self.place_use = "", Use("be", "{}")
        self.frames = {POSITION: self._places(words)}
        self.people = {each.name: people for each in text.grid.categories if (people := self._people(each))}
        self.naming = next(iter(self.people), None) or max(text.grid.categories, key=self._leads).name
        self.relative = "who" if self.people or "who" in words else "that"
        self.frames |= {each.name: self._frame(each) for each in text.grid.declared}

    def _forms(self, use: Use) -> tuple[str, ...]:
        return use.forms(self.pasts[use.verb] > 0 if self.pasts[use.verb] else self.is_past)

    def _people(self, category: Category) -> str:
        kind, named = self.text.kind_of(category), category.named
        if kind or category.numbers or not named:
            return kind.people if kind else ""
        is_proper = all(value[0].isupper() for value in named) and not self._article(category)
        if re.fullmatch(self.text.words["patterns"]["people"], category.name.lower()):
            return "name" if is_proper else "role"
        if is_proper and category is self.text.grid.categories[0] and self._leads(category):
            return "name"
        is_trade = 2 * sum(bool(re.search("(?:er|or|ist|ian|man)$", value)) for value in named) > len(named)
        return "role" if is_trade and not self._uses(category) else ""

    def _leads(self, category: Category | Shared) -> int:
        """How often its values are subjects."""
        following = (_WORD.findall(each.after)[:1] for each in self.text.sightings[category.name])
        return sum(
            word in _BE or word in _HELPERS or word in known_verbs() for words in following for word in words
        )

    def _article(self, category: Category | Shared) -> str:
        sightings = self.text.sightings[category.name]
        alone = [each for each in sightings if not self._noun_after(each)]
        bare = [each for each in alone if not re.search(rf"(?:[:(]|{VALUE},?(?: and| or)?) ?$", each.before)]
        with_one = sum(bool(re.search(r"\b(?:the|an?) $", each.before)) for each in bare)
        is_countable = bool(sightings) and all(
            value.islower() and value[-1] != "s" for value in category.named
        )
        return "the " * (2 * with_one > len(bare) if bare else is_countable)

    def _noun_after(self, sighting: Sighting) -> str:
        word = (re.findall(r"^ ([a-z]+)\b", sighting.after) or [""])[0]
        is_listed = word in self.lists["things"] or word in self.lists["places"] or word in self.nouns
        return word if is_listed or (self._is_agent(word) and sighting.before.endswith("the ")) else ""

    def _is_agent(self, word: str) -> bool:
        """As in "the cat owner"."""
        is_other = word in self.text.vocabulary.functions or any(
            word in self.lists[name] for name in ("things", "places", "comparatives")
        )
        return word in self.lists["agents"] or (
            len(word) > 5 and word.endswith(("er", "or", "ist")) and not is_other
        )

    def _use_before(self, words: list[str]) -> tuple[Use, str] | None:
        """The verb and preposition that end these words, and the word before them."""
        words = ["", "", "", *(word for word in words if word not in _ADVERBS)]
        rest = [words.pop()] if words[-1] in self.lists["prepositions"] else []
        word, verb = words.pop(), None
        if word.endswith("ed") and words[-1] in _BE and word not in known_verbs():
            word, rest = words.pop(), [word, *rest]
        if word not in _BE and (
            (verb := known_verbs().get(word)) is None or words[-1] in (*_ARTICLES, "'s", "to")
        ):
            return None
        if (
            verb
            and words[-1] not in _BE
            and (word in (verb.present, verb.past) or words[-1] in ("did", "does"))
        ):
            self.pasts[verb.base] += 1 if word == verb.past or words[-1] == "did" else -1
        if verb and word == verb.participle and words[-1] in _BE:
            rest, verb = [word, *rest], None
        elif rest == ["by"]:
            return None
        while words[-1] in _BE or words[-1] in _HELPERS:
            words.pop()
        return Use(verb.base if verb else "be", " ".join(rest)), words[-1]

    def _uses(self, category: Category | Shared) -> Counter[Use]:
        """What is said of a person counts for more than what is said of a thing."""
        uses = Counter[Use]()
        for sighting in self.text.sightings[category.name]:
            words, noun = _WORD.findall(sighting.before), self._noun_after(sighting)
            article = words.pop() if words and words[-1] in _ARTICLES else ""
            found = self._use_before(words)
            if not found or self._is_agent(noun) or sighting.after.startswith(("'", "-")):
                continue
            (verb, rest), subject = found
            is_copula = verb == "be" and not rest
            if not is_copula or (isinstance(category, Shared) and subject == VALUE):
                article = article and ("a" if is_copula and article != "the" else "the")
                use = Use(verb, " ".join(filter(None, (rest, article, "{}", noun))))
                uses[use] += 3 if subject in (VALUE, *self.lists["persons"]) or self._is_agent(subject) else 1
        return uses

    def _frame(self, category: Category | Shared) -> Frame:
        text, people = self.text, self.people.get(category.name, "")
        nouns = Counter(filter(None, map(self._noun_after, text.sightings[category.name])))
        noun = nouns.most_common(1)[0][0] if nouns else ""
        if text.is_flag(category):
            return self._flag(category)
        names = [name for name, kind in self.people.items() if kind == "name"]
        is_partner = category.name in names[1:]
        if (people and not is_partner) or category.name == self.naming:
            return self._self_naming(category, people, noun)
        is_place = bool(noun) and noun == self.place_noun
        use = self._best_use(category, noun, is_partner)
        label = _singular(text.label_of(category).lower())
        article = self._article(category)
        is_proper = bool(article) and all(value[0].isupper() for value in category.named)
        is_bare = is_partner or (
            not category.numbers
            and not noun
            and (not (use or label) or (is_proper and self._leads(category)))
        )
        who = article + "{}" if is_bare else f"the {{}} {noun}" if self._is_agent(noun) else ""
        is_thing = bool(is_bare and self.people and not is_partner)
        if use is None and label:
            standing = Standing.NOUN if who else Standing.LABEL
            return Frame(who or f"the one whose {label} is {{}}", standing, label=label, is_thing=is_thing)
        verbs = self._forms(use or (Use("go", "with {}") if is_partner else Use("have", f"{article}{{}}")))
        standing = (
            Standing.NOUN if who else Standing.LABEL if category.numbers or is_place else Standing.CLAUSE
        )
        topic = label * bool(category.numbers and use and use.verb not in self.lists["said_of_things"])
        who = who or f"the one {self.relative} {verbs[0]}"
        return Frame(who, standing, verbs, noun, describes_places=is_place, is_thing=is_thing, topic=topic)

    def _best_use(self, category: Category | Shared, noun: str, is_partner: bool) -> Use | None:
        if noun and noun == self.place_noun:
            return Use(self.place_use.verb, self.place_use.rest.replace(f"{noun} {{}}", f"the {{}} {noun}"))
        for use, weight in self._uses(category).most_common():
            is_of_a_thing = bool(self.people) and use.verb in self.lists["said_of_things"]
            if use.verb == "cost" and is_of_a_thing:
                return Use("pay", use.rest)
            if weight > 3 * is_partner + is_of_a_thing and (use.verb == "be" or not is_of_a_thing):
                return use
        usual = [
            use_of(does.replace("[the] ", self._article(category))) for does in self.text.usual(category)
        ]
        usual = [
            use
            for use in usual
            if not any(use.rest.split()[-2:][0] in v.lower().split() for v in category.named)
        ]
        label = _singular(category.name.lower())
        usual += [Use("be", "in {}")] * all(value.lower().startswith(f"{label} ") for value in category.named)
        usual += [Use("have", f"the {{}} {noun}")] * (noun in self.lists["things"])
        return usual[0] if usual and not is_partner else None

    def _self_naming(self, category: Category | Shared, people: str, noun: str) -> Frame:
        is_common = people in ("role", "nation") or (not people and self._article(category))
        is_adjective = people == "nation" and any(
            v.endswith(("ish", "ese", "ch", "ss")) for v in category.named
        )
        who = (
            f"the {{}} {noun}"
            if noun and (not people or noun in self.nouns)
            else "the " * bool(is_common) + "{}" + " person" * is_adjective
        )
        is_land = any(each.before.endswith("from ") for each in self.text.sightings[category.name])
        if (
            people == "nation"
            and not noun
            and (is_land or not (is_adjective or self._article(category) or _are_peoples(category)))
        ):
            return Frame("the one from {}", Standing.NOUN, Use("be", "from {}").forms(False))
        is_name = people == "name" or (not people and category.name == self.naming)
        return Frame(who, Standing.NAME if is_name else Standing.ROLE, Use("be", who).forms(False))

    def _flag(self, category: Category | Shared) -> Frame:
        fellows = sum(map(self._uses, filter(self.text.is_flag, self.text.grid.shared)), Counter[Use]())
        name, uses = category.name, (self._uses(category) or fellows).most_common(1)
        verb, _, rest = self.text.deed().partition(" ")
        if name == say("en", "flag_deed") and rest and (verb in _BE or verb in known_verbs()):
            use = Use("be" if verb in _BE else known_verbs()[verb].base, rest)
            return Frame("{}", Standing.PLACE, use.forms(not verb.endswith("s") or verb == "was"))
        is_state = re.fullmatch(self.text.words["patterns"]["state"], name)
        does = self.text.words["flags"].get(name) or ("be {}" if is_state else "")
        use = use_of(does) if does else uses[0][0] if uses else Use("have", "{}")
        return Frame("{}", Standing.PLACE, use.forms(use.verb == "do" if does else self.is_past))

    def _places(self, words: list[str]) -> Frame:
        text, is_circle = self.text, self.text.grid.arrangement == "circle"
        ordinals, places = {*text.vocabulary.ordinals, "last", "middle"}, self.lists["places"]
        nouns, uses, ranks = Counter[str](), Counter[tuple[str, Use]](), Counter[Use]()
        for at, (word, after) in enumerate(zip(words, [*words[1:], ""], strict=False)):
            is_ordinal = word in ordinals or re.fullmatch(r"\d+[a-z]+", word)
            before = [each for each in words[max(0, at - 6) : at] if each != "the"]
            found = self._use_before(before) if is_ordinal or word in places else None
            if (is_ordinal and after in places and after != "place") or (word in places and after.isdigit()):
                noun = after if is_ordinal else word
                nouns[noun] += 10
                uses.update(
                    [(noun, found[0])] if found and (found[0].rest or found[0].verb == "have") else []
                )
            elif is_ordinal and found and word != "middle" and (after == "place" or words[at - 1] != "the"):
                ranks[Use(found[0].verb, found[0].rest.removesuffix("in").strip())] += 10
            elif (
                word in self.lists["ordering"]
                and (use := self._use_before(before))
                and use[0] != Use("be", "")
            ):
                ranks[use[0]] += 2 * (use[0].rest.rpartition(" ")[2] not in self.lists["prepositions"])
            elif word.endswith("s") and word[:-1] in self.lists["dwellings"]:
                nouns[word[:-1]] += 1
        nouns = Counter(
            {n: v for n, v in nouns.items() if v > 10 or n in self.lists["dwellings"] or f"{n}s" in words}
        )
        if ranks.total() > nouns.total() and not is_circle:
            verb, rest = ranks.most_common(1)[0][0]
            verbs = self._forms(Use(verb, f"{rest} {{}}".strip()))
            return Frame("{} place", Standing.PLACE, verbs, "place", is_ordinal=True)
        is_plain = is_circle or not nouns or text.says("ground_floor") or text.says("from_zero")
        noun = self.place_noun = (
            ("seat" if is_circle else "position") if is_plain else nouns.most_common(1)[0][0]
        )
        usual = use_of(text.words["places"].get(noun, "be in"))
        verb, rest = next((use for (own, use), _ in uses.most_common() if own == noun), usual)
        self.place_use = Use(verb, f"{rest} {noun} {{}}".strip())
        return Frame(f"{noun} {{}}", Standing.PLACE, self._forms(self.place_use), noun)


def _singular(label: str) -> str:
    return (
        re.sub("(?<=[^aeiouv])ies$", "y", label)
        if label.endswith("ies")
        else re.sub("(?<=[^siu])s$", "", label)
    )


def _are_peoples(category: Category | Shared) -> bool:
    return 2 * sum(value.endswith(("an", "er", "ard")) for value in category.named) >= len(category.named)
