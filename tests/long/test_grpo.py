"""Two steps of a real GRPOTrainer on the CPU. `make test-long` runs this; it downloads a small model."""

from datasets import Dataset
from trl import GRPOConfig, GRPOTrainer

import cluegrid
from cluegrid.training import reward


def test_trl_trains_on_our_file_as_it_is(tmp_path):
    cluegrid.export(cluegrid.generate("3x2", seed=1, count=4), tmp_path / "train.parquet", trainer="trl")
    seen = []

    def watched(completions, solution, **others):
        seen.extend(completions)
        return reward(completions, solution, **others)

    settings = GRPOConfig(
        output_dir=str(tmp_path),
        max_steps=2,
        per_device_train_batch_size=2,
        num_generations=2,
        max_completion_length=24,
        use_cpu=True,
        bf16=False,
        report_to="none",
        save_strategy="no",
    )
    data = Dataset.from_parquet(str(tmp_path / "train.parquet"), cache_dir=str(tmp_path))
    trainer = GRPOTrainer("HuggingFaceTB/SmolLM2-135M-Instruct", watched, settings, train_dataset=data)
    assert trainer.train().global_step == 2
    assert [completion[0]["role"] for completion in seen] == [
        "assistant"
    ] * 4  # so the chat template was used
