"""Phrases that may be values though no list names them, each with the frame that it stands in."""

from dataclasses import dataclass, field
from itertools import pairwise

from cluegrid.language.lexicon import Keys, Kind, Lexicon
from cluegrid.reading.text.drafts import Draft
from cluegrid.reading.text.tokens import CONNECTIVES, NOUNS, RELATIONS, TERMS, VERBS, Token, has, kind_at

NAME = "(name)"  # the frame of a phrase that stands bare, as a name does


@dataclass(eq=False)
class Candidate:
    text: str
    stems: Keys
    line: int
    kinds: list[Kind]
    frames: set[str] = field(default_factory=set)
    in_clue: bool = False  # it stands in a numbered or bulleted sentence
    only_speaks: bool = True  # an onlooker, who guesses about others
    spellings: set[str] = field(default_factory=set)


class Finder:
    def __init__(self, story: set[str], story_text: str, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.story = story
        self.story_text = story_text
        self.cues = {cue for kind in lexicon.kinds for cue in kind.cues} | set(lexicon.dimensions)
        self.found: dict[Keys, Candidate] = {}

    def learn_verbs(self, drafts: list[Draft]) -> None:
        """Without spaces, an unknown verb shows as a story character that many phrases follow."""
        sequels: dict[str, set[str]] = {}
        for draft in drafts:
            for first, second in pairwise(draft.tokens):
                if first.kind == "WORD" and (second.kind == "WORD" or second.detail == "member"):
                    sequels.setdefault(first.stem, set()).add(second.stem)
        names = self.lexicon.setting("value_openings") + self.lexicon.setting("surnames")
        marks = self.lexicon.setting("announced_by")
        verbs = {
            word
            for word, after in sequels.items()
            if len(after) > 2 and word not in names and any(word + mark in self.story_text for mark in marks)
        }
        for draft in drafts:
            for token in draft.tokens:
                token.kind = "VERB" if token.kind == "WORD" and token.stem in verbs else token.kind

    def scan(self, draft: Draft, members_only: bool) -> None:
        tokens = draft.tokens
        at = 0
        while at < len(tokens):
            end = at
            while end < len(tokens) and self._can_be_in_value(tokens, at, end):
                end += 1
            for first, last in self._phrases(draft, at, end) if end > at else ():
                self._add(draft, first, last, members_only)
            at = max(end, at + 1)

    def _is_member(self, token: Token) -> bool:
        return (
            self.lexicon.stems_of(token.stem) in self.lexicon.members.meanings
            or (token.stem,) in self.lexicon.members.meanings
        )

    def _can_be_in_value(self, tokens: list[Token], start: int, at: int) -> bool:
        token, lexicon = tokens[at], self.lexicon
        if lexicon.spaced:
            if (
                token.capital
                and at > 0
                and token.kind in NOUNS | {"VERB", "SOCIAL"}
                and kind_at(tokens, at - 1) not in ("COLON", "STOP")
            ):
                return token.stem not in self.story or self._is_member(token)
            is_noun_here = (
                token.kind == "VERB" and kind_at(tokens, at - 1) == "DET" and self._is_member(token)
            )
            return (token.kind == "WORD" or is_noun_here) and (
                self._is_member(token)
                or not (
                    token.stem in self.story
                    or token.stem in self.cues
                    or self.lexicon.ends(token.text, "adverb")
                )
                or (token.capital and token.stem not in self.story and token.stem not in self.cues)
            )
        if token.kind == "WORD" or token.detail == "member":
            return True
        is_liked = kind_at(tokens, start - 1) == "VERB" and tokens[start - 1].stem in lexicon.setting(
            "liking_verbs"
        )
        if is_liked and token.kind in ("VERB", "NOUN") and token.detail != "place" and at - start < 2:
            return (
                not any(token.stem in kind.frames for kind in lexicon.kinds) and token.stem not in self.cues
            )  # 爱唱戏
        opens_name = (
            token.text in lexicon.setting("value_openings")
            and kind_at(tokens, at + 1) in ("WORD", "NUM", "VERB")
            and at == start
        )
        if opens_name or (
            at > start and at == start + 1 and tokens[start].text in lexicon.setting("value_openings")
        ):
            return token.kind not in CONNECTIVES | {"LINK", "BE", "NOT"}
        if (
            token.kind == "VERB"
            and len(token.text) == 1
            and at > start
            and kind_at(tokens, start - 1) == "VERB"
        ):
            return (
                token.detail != "place"
                and at - start < 2
                and kind_at(tokens, at + 1) in CONNECTIVES | {"LINK", ""}
            )  # 卖糖画的
        if token.weak and token.kind in RELATIONS and len(token.text) == 1:
            return not any(t.kind == "THAN" for t in tokens[:at]) and kind_at(tokens, at + 1) in (
                "WORD",
                "NOUN",
            )
        return (
            token.kind == "NOUN"
            and len(token.text) == 1
            and (at > start or kind_at(tokens, at + 1) == "WORD")
            and (
                token.stem not in lexicon.setting("things")
                or (at == start and kind_at(tokens, at - 1) == "VERB")
            )
        )

    def _phrases(self, draft: Draft, start: int, end: int) -> list[tuple[int, int]]:
        """A run of unknown words holds one value, or a few side by side."""
        tokens = draft.tokens
        if self.lexicon.spaced:
            cuts = [
                at
                for at in range(start + 1, end)
                if tokens[at].capital != tokens[at - 1].capital
                and (at > 1 or not self._continues_noun(tokens, at))
            ]
            spans = list(zip([start, *cuts], [*cuts, end], strict=True))
            return [span for a, b in spans if (span := self._without_verbs(tokens, a, b))[0] < span[1]]
        spans = []
        for at in range(start, end):
            is_colour = any(kind.stands_alone for kind in self._kinds(draft, at, at + 1)) and (
                len(tokens[at].text) > 1 or self._story_noun_at(draft, at + 1, end)
            )
            if is_colour or (len(tokens[at].text) > 2 and tokens[at].detail == "member"):
                spans += [(start, at), (at, at + 1)]
                start = at + 1
        spans.append((start, end))
        trimmed = [self._without_story(draft, a, b) for a, b in spans if a < b]
        return [(a, b) for a, b in trimmed if a < b]

    def _continues_noun(self, tokens: list[Token], at: int) -> bool:
        return tuple(token.stem for token in tokens[at - 1 : at + 1]) in self.lexicon.members.meanings or (
            kind_at(tokens, at + 1) == "BE" and not self.lexicon.ends(tokens[at].text, "plural")
        )

    def _without_verbs(self, tokens: list[Token], start: int, end: int) -> tuple[int, int]:
        """Leave out an unknown verb in front, and an agent noun behind: "sips tea", "tea drinker"."""
        first, last = tokens[start], tokens[end - 1]
        follows_subject = kind_at(tokens, start - 1) in NOUNS | TERMS | {"WHO", "AUX"}
        if (
            not first.capital
            and follows_subject
            and not self._is_member(first)
            and (
                self.lexicon.ends(first.text, "plural", "past")
                or kind_at(tokens, start - 1) in ("WHO", "AUX")
            )
        ):
            first.kind, start = "VERB", start + 1
        elif (
            start == end - 1
            and kind_at(tokens, start - 1) == "BE"
            and self.lexicon.ends(first.text, "past")
            and kind_at(tokens, end) == "PREP"
            and not self._is_member(first)
        ):
            first.kind, start = "VERB", end
        if (
            not last.capital
            and self._agent_of(last)
            and (end - start > 1 or kind_at(tokens, start - 1) in ("WORD", "VALUE"))
        ):
            end -= 1
        elif (
            end - start > 1
            and any(k.stands_alone for k in self.lexicon.members.meanings.get((first.stem,), ()))
            and not first.capital
            and tuple(t.stem for t in tokens[start:end]) not in self.lexicon.members.meanings
            and kind_at(tokens, start - 1) == "DET"
        ):
            end = start + 1
        return start, end

    def _agent_of(self, token: Token) -> str | None:
        """The verb in "smoker"."""
        for ending in self.lexicon.setting("doer_endings"):
            if token.text.endswith(ending):
                base = token.text.removesuffix(ending)
                return next(
                    (
                        stem
                        for form in (base + "e", base, base[:-1])
                        if (stem := self.lexicon.stem(form)) in self.lexicon.verbs
                    ),
                    None,
                )
        return None

    def _story_noun_at(self, draft: Draft, at: int, end: int) -> bool:
        if at == end:
            return kind_at(draft.tokens, at) in ("NOUN", "LINK", "STEP") or kind_at(
                draft.tokens, at
            ) in CONNECTIVES | {""}
        return (
            draft.passage.folded[draft.tokens[at].start : draft.tokens[min(at + 1, end - 1)].end]
            in self.story_text
        )

    def _without_story(self, draft: Draft, start: int, end: int) -> tuple[int, int]:
        """Leave out the words that the story has too: the 裤子 of 蓝色裤子."""
        tokens, folded = draft.tokens, draft.passage.folded
        if self._kinds(draft, start, end):
            return start, end
        while end - start > 1 and kind_at(tokens, start - 1) == "LINK" and tokens[start].stem in self.story:
            start += 1
        for at in range(start, end):
            tail = folded[tokens[at].start : tokens[end - 1].end]
            if tail in self.story_text and (len(tail) > 1 or at == start):
                return start, at
        scripts = [
            at for at in range(start + 1, end) if tokens[at].text.isascii() != tokens[start].text.isascii()
        ]
        return start, scripts[0] if scripts else end

    def _kinds(self, draft: Draft, start: int, end: int) -> list[Kind]:
        return self.lexicon.members.meanings.get(self._stems(draft, start, end), [])

    def _stems(self, draft: Draft, start: int, end: int) -> Keys:
        return self.lexicon.stems_of(
            draft.passage.folded[draft.tokens[start].start : draft.tokens[end - 1].end]
        )

    def _add(self, draft: Draft, start: int, end: int, members_only: bool) -> None:
        tokens, kinds = draft.tokens, self._kinds(draft, start, end)
        frames = self._frames(tokens, start, end)
        if members_only and has(tokens[max(0, start - 3) : start], ("DIFFERENT",)):
            return  # a different ice cream
        if (not kinds and (members_only or not frames)) or (
            members_only and not frames - {NAME} and not kinds[0].stands_alone
        ):
            return
        stems = self._stems(draft, start, end)
        forms = [self.lexicon.stems_of(form) for form, _ in self.lexicon.synonyms.get(stems, ())]
        stems = next((form for form in forms if form in self.found), stems)
        text = draft.passage.text[tokens[start].start : tokens[end - 1].end]
        candidate = self.found.setdefault(stems, Candidate(text, stems, draft.passage.line, kinds))
        candidate.frames |= frames - ({NAME} if kinds else set())
        candidate.spellings.add(text)
        candidate.only_speaks &= kind_at(tokens, end) in ("SAY", "COLON") and not has(tokens, ("ME",))
        candidate.in_clue |= draft.marked

    def _frames(self, tokens: list[Token], start: int, end: int) -> set[str]:
        back = start - 1
        while kind_at(tokens, back) in ("DET", "FILLER", "NOT", "EITHER", "NEITHER") or (
            not self.lexicon.spaced
            and (
                kind_at(tokens, back) == "BE"
                or (kind_at(tokens, back) in ("LINK", "NOUN") and has(tokens[back:start], ("BE",)))
            )
        ):
            back -= 1
        before, after = (tokens[back] if back >= 0 else None, tokens[end] if end < len(tokens) else None)
        frames = set()
        if (before and before.kind == "VERB" and before.detail != "place") or (
            before
            and before.kind == "PREP"
            and self.lexicon.spaced
            and before.stem in self.lexicon.setting("frame_prepositions")
        ):
            frames.add(before.stem)
        elif (
            before
            and before.kind == "PREP"
            and kind_at(tokens, back - 1) == "VERB"
            and self.lexicon.spaced
            and not (after and after.kind in NOUNS)
        ):
            frames.add(f"{tokens[back - 1].stem} {before.stem}")
        if after and self.lexicon.spaced:
            if verb := self._agent_of(after):
                frames.add(verb)
            elif (
                after.kind == "BE"
                and kind_at(tokens, end + 1) in ("VERB", "WORD")
                and tokens[end + 1].text.lower() != tokens[end + 1].stem
                and kind_at(tokens, end + 2) in ("PREP", "STOP", "")
                and not tokens[end + 1].capital
                and not self.lexicon.ends(tokens[end + 1].text, "gerund")
            ):
                frames.add(tokens[end + 1].stem)
            elif (
                (after.kind in NOUNS - {"HEAD"} or (after.kind == "NUM" and after.number == 1))
                and not frames
                and not tokens[start].capital
            ):
                frames.add(f"_ {after.stem}")
        elif after and after.kind == "BE" and kind_at(tokens, end + 1) in NOUNS | {"VALUE", "WHO"}:
            verbs = [
                t
                for at, t in enumerate(tokens[end:], end)
                if t.kind == "VERB" and kind_at(tokens, at + 1) == "LINK"
            ]
            frames |= {verb.stem for verb in verbs[:1]}
        if not frames and after and after.detail == "anyone" and not self.lexicon.spaced:
            frames.add(self.lexicon.settings["origin_frame"])  # 潮州人
        if not frames and self._stands_bare(tokens, start, end):
            frames.add(NAME)
        return frames

    def _stands_bare(self, tokens: list[Token], start: int, end: int) -> bool:
        if self.lexicon.spaced:
            return (
                tokens[start].capital
                and kind_at(tokens, start - 1) != "DET"
                and (
                    start > 0
                    or kind_at(tokens, end)
                    in VERBS | {"POSS", "NOT", "AND", "WORD", "COLON", "SAY", "FILLER", "COMMA"}
                )
            )
        length = tokens[end - 1].end - tokens[start].start
        opens = (
            kind_at(tokens, start - 1)
            in CONNECTIVES | RELATIONS | {"", "BE", "IF", "THEN", "PREP", "EITHER", "NOT"}
            or tokens[start - 1].detail == "place"
        )
        if (
            kind_at(tokens, end) == "PREP"
            and tokens[end].detail == "of"
            and kind_at(tokens, start - 1) != "AND"
        ):
            return False  # 队伍中
        return opens and (1 < length <= 4 or tokens[start].text.isascii())
