"""The example tariff, and changed copies of its files."""

from texts import ROOT

TARIFF, DATA = ROOT / "examples/tariff/mobile.toml", ROOT / "examples/tariff/data"


def edit(path, change, encoding="utf-8"):
    path.write_bytes(change(path.read_text(encoding="utf-8")).encode(encoding))


def tariff_with(tmp_path, *changes):
    text = TARIFF.read_text(encoding="utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    (tmp_path / "new.toml").write_text(text, encoding="utf-8")
    return tmp_path / "new.toml"
