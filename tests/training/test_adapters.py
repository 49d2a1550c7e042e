"""Against the real reasoning-gym, datasets and Dask. `.ci/run` installs them; else these are skipped."""

import os
import re
from importlib import import_module

import pytest

import cluegrid

pytestmark = pytest.mark.filterwarnings("ignore")


def real(name):
    return import_module(name) if os.environ.get("CLUEGRID_REQUIRE_ALL") else pytest.importorskip(name)


def test_reasoning_gym():
    gym = real("reasoning_gym")
    import_module("cluegrid.gym")
    first, second = gym.create_dataset("cluegrid", size=2, seed=1, entities=4, grade="medium")
    score = gym.get_score_answer_fn("cluegrid")
    assert (score(first["answer"], first), score(None, first), first["metadata"]["grade"]) == (
        1.0,
        0.0,
        "medium",
    )
    assert score(second["answer"], first) < 1


@pytest.mark.parametrize(("name", "kind"), [("a.jsonl", "json"), ("a.parquet", "parquet")])
def test_hugging_face_datasets(tmp_path, name, kind):
    datasets = real("datasets")
    made = [next(cluegrid.generate(style=style, seed=1, steps=True)) for style in ("row", "grid", "table")]
    cluegrid.export(made, tmp_path / name)
    load = getattr(datasets.Dataset, f"from_{kind}")
    assert load(str(tmp_path / name), cache_dir=str(tmp_path)).to_list() == [*map(cluegrid.to_record, made)]


def test_reasoning_gyms_curriculum_and_experiments():
    gym = real("reasoning_gym")
    import_module("cluegrid.gym")
    curriculum = gym.factory.create_curriculum("cluegrid")
    curriculum.increment_attr_level("entities")
    config = curriculum.generate_configuration({"size": 1, "seed": 1, "kinds": ["same", "at"]})
    (entry,) = gym.create_dataset("cluegrid", **vars(config))
    assert entry["metadata"]["difficulty"] == {"entities": 5, "categories": 3, "grade": "easy"}
    assert all(re.fullmatch(r"[\w ]+ = [\w ]+", line) for line in entry["metadata"]["clues"])


def test_a_dask_cluster():
    distributed = real("distributed")
    with distributed.Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as client:
        spread = [*cluegrid.generate(seed=1, count=40, executor=client.get_executor(), jobs=2)]
    assert spread == [*cluegrid.generate(seed=1, count=40)]
