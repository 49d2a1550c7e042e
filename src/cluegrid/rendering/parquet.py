"""Records as a Parquet file."""

from collections.abc import Iterable
from itertools import islice
from typing import IO

from cluegrid.errors import need
from cluegrid.rendering.choices import Trainer
from cluegrid.rendering.records import Record

_GROUP = 1_000  # records held in memory


def write_parquet(records: Iterable[Record], stream: IO[bytes], trainer: Trainer | None) -> None:
    arrow, parquet = need("pyarrow", "parquet"), need("pyarrow.parquet", "parquet")
    text = arrow.string()
    texts = arrow.list_(text)

    def strings(*names: str) -> object:
        return arrow.struct([(name, text) for name in names])

    counts = [(name, arrow.int64()) for name in ("clues", "steps", "suppositions", "depth")]
    difficulty = arrow.struct([("log10_search_space", arrow.float64()), ("bucket", text), *counts])
    for_verl = [
        ("data_source", text),
        ("ability", text),
        ("reward_model", strings("style", "ground_truth")),
        ("extra_info", strings("id", "fingerprint")),
    ]
    solution = arrow.struct([("header", texts), ("rows", arrow.list_(texts)), ("symmetry", text)])
    schema = arrow.schema(
        [
            ("version", arrow.int64()),
            *((name, text) for name in ("id", "text")),
            ("categories", texts),
            ("rows", arrow.list_(texts)),
            *((name, text) for name in ("grade", "size", "language", "question", "answer")),
            ("prompt", arrow.list_(strings("role", "content")) if trainer else text),
            ("solution", solution),
            ("clues", texts),
            ("notation", text),
            ("fingerprint", text),
            ("difficulty", difficulty),
            ("steps", texts),
            ("steps_json", text),
            *(for_verl if trainer == "verl" else ()),
        ]
    )
    rest = iter(records)
    with parquet.ParquetWriter(stream, schema) as writer:
        while group := [*islice(rest, _GROUP)]:
            writer.write_table(arrow.Table.from_pylist(group, schema))
