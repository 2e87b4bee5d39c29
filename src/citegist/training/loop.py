"""The training loop of every network: seeded, resumable, and on whatever devices accelerate finds."""

import logging
import random
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from torch import nn

from citegist.errors import CitegistError, InvalidArgument
from citegist.progress import Progress

_WARMING_UP = 0.02

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Schedule:
    """`steps` caps an epoch, after which there is a validation and a checkpoint. With no device, any GPU is used."""

    epochs: int = 12
    batch_size: int = 16
    learning_rate: float = 1e-3
    encoder_learning_rate: float = 2e-5
    steps: int | None = None
    seed: int = 0
    device: str | None = None
    weight_decay: float = 0
    # Whether the rates fall to nothing by the last step. Such a run cannot be given more epochs.
    decays: bool = False

    def for_resuming(self) -> "Schedule":
        """A run may go on for more epochs, or on another device."""
        return replace(self, epochs=0, device=None)


def fit(
    trainee: nn.Module,
    size: int,
    validate: Callable[[], float],
    schedule: Schedule,
    checkpoint: Path,
    run: str,
    progress: Progress,
) -> bool:
    """Leave the trainee with the weights that validated best. Returns whether this process should save them.

    The trainee maps item numbers and a `random.Random` to a loss. `run` describes the run, so that a checkpoint of
    another is never resumed.
    """
    if schedule.device not in (None, "cpu", "cuda") or (schedule.device == "cuda" and not torch.cuda.is_available()):
        raise InvalidArgument(f"PyTorch has no device {schedule.device!r} here. Leave out --device.")
    accelerator = Accelerator(
        cpu=schedule.device == "cpu", kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True)]
    )
    rates = (schedule.learning_rate, schedule.encoder_learning_rate)
    groups = [
        {
            "params": [p for name, p in trainee.named_parameters() if name.startswith("encoder.") == pretrained],
            "lr": rate,
        }
        for pretrained, rate in zip((False, True), rates, strict=True)
    ]
    shared, optimizer = accelerator.prepare(trainee, torch.optim.AdamW(groups, weight_decay=schedule.weight_decay))
    state = _resume(checkpoint, run)
    if state["epoch"]:
        log.info("Going on after epoch %d.", state["epoch"])
        trainee.load_state_dict(state["weights"])
        optimizer.load_state_dict(state["optimizer"])
    for epoch in range(state["epoch"], schedule.epochs):
        batches = _batches(size, schedule, epoch, accelerator.num_processes)
        draw = random.Random(f"{schedule.seed} {epoch} {accelerator.process_index}")
        torch.manual_seed(draw.getrandbits(32))
        trainee.train()
        for step, batch in enumerate(batches, 1):
            if schedule.decays:
                done = (epoch + (step - 1) / len(batches)) / schedule.epochs
                for group, rate in zip(optimizer.param_groups, rates, strict=True):
                    group["lr"] = rate * min(0.1 + done / _WARMING_UP, 1 - done)
            accelerator.backward(shared(batch[accelerator.process_index :: accelerator.num_processes], draw))
            accelerator.clip_grad_norm_(trainee.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            progress(f"Epoch {epoch + 1} of {schedule.epochs}", step, len(batches))
        trainee.eval()
        with torch.no_grad():
            score = validate()
        weights = {name: value.detach().cpu().clone() for name, value in trainee.state_dict().items()}
        state |= {"epoch": epoch + 1, "weights": weights, "optimizer": optimizer.state_dict()}
        if score > state["score"]:
            state |= {"score": score, "best": weights}
        if accelerator.is_main_process:
            log.info("Epoch %d: validation %.2f, best %.2f", epoch + 1, score, state["score"])
            checkpoint.parent.mkdir(parents=True, exist_ok=True)
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
    if "best" not in state:
        raise CitegistError("Training failed: no epoch gave a validation score. Try a lower learning rate.")
    trainee.load_state_dict(state["best"])
    trainee.eval()
    return bool(accelerator.is_main_process)


def _batches(size: int, schedule: Schedule, epoch: int, processes: int) -> list[list[int]]:
    order = random.Random(f"{schedule.seed} {epoch}").sample(range(size), size)
    batches = [order[start : start + schedule.batch_size] for start in range(0, size, schedule.batch_size)]
    return [batch for batch in batches if len(batch) >= processes][: schedule.steps]


def _resume(checkpoint: Path, run: str) -> dict[str, Any]:
    state: dict[str, Any] = torch.load(checkpoint, "cpu", weights_only=True) if checkpoint.is_file() else {}
    return state if state.get("run") == run else {"run": run, "epoch": 0, "score": float("-inf")}
