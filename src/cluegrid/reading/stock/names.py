"""People's names: their shapes, their titles and the sex that usually goes with them."""

from cluegrid.language.vocabulary import Vocabulary
from cluegrid.reading.stock.inventory import Sex
from cluegrid.reading.stock.wordlists import list_words
from cluegrid.reading.text.lines import fold


def titled(name: str, vocabulary: Vocabulary) -> tuple[str, str]:
    """A name's title, folded, and the rest as written: ("mrs", "Hale"), ("先生", "陈"); or ("", name)."""
    titles = list_words(vocabulary).titles
    if vocabulary.spaced:
        if name.isalpha():
            return "", name
        first, _, rest = name.replace(".", ". ", 1).partition(" ")
        title = fold(first).rstrip(".")
        return (title, rest.strip()) if title in titles and rest.strip() else ("", name)
    folded = fold(name)
    length = next((length for length in (2, 1) if folded[-length:] in titles), 0)
    return (folded[-length:], name[:-length]) if length else ("", name)


def stated_sex(name: str, vocabulary: Vocabulary) -> Sex | None:
    """The sex that a title gives."""
    return list_words(vocabulary).titles.get(titled(name, vocabulary)[0])


def usual_sex(name: str, vocabulary: Vocabulary) -> Sex | None:
    """The sex that a first name suggests. It is only ever an assumption."""
    title, rest = titled(name, vocabulary)
    parts = fold(rest).split() if vocabulary.spaced else list(fold(rest))[::-1]
    is_surname = len(parts) < 2 and (bool(title) or not vocabulary.spaced)
    return None if is_surname or not parts else list_words(vocabulary).first_names.get(parts[0])


def looks_like_name(value: str, vocabulary: Vocabulary) -> bool:
    """Whether its shape alone marks it as a person's."""
    words, folded = list_words(vocabulary), fold(value)
    if titled(value, vocabulary)[0]:
        return True
    if vocabulary.spaced:
        return folded.partition(" ")[0] in words.first_names and not folded.endswith(words.words["addresses"])
    if vocabulary.sequences.get(folded, ("",))[0] == "stem":
        return True
    if folded in vocabulary.members or len(folded) > 3:
        return False

    familiar = len(folded) == 2 and (folded[0] in words.sets["name_openings"] or folded[0] == folded[1])
    is_numbered = len(folded) == 2 and folded[1] in words.words["counts"]  # 高一
    return familiar or (folded[:1] in words.sets["surnames"] and not is_numbered)
