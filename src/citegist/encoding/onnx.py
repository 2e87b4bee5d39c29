"""A transformer encoder served by ONNX Runtime."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from citegist.encoding.download import encoder_files, name_of
from citegist.encoding.encoder import DEFAULT_ENCODER, MAX_TOKENS, Array, unit
from citegist.errors import InvalidArgument, ModelUnavailable
from citegist.workers import core_count

_PROVIDERS = {"cpu": "CPUExecutionProvider", "cuda": "CUDAExecutionProvider"}


def open_session(graph: Path | bytes, device: str = "cpu") -> onnxruntime.InferenceSession:
    """A session on one thread: callers get more from running several inputs at once."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(graph, options, providers=[_PROVIDERS[device]])
    except Exception as error:  # ONNX Runtime's errors share no base class.
        name = graph if isinstance(graph, Path) else "A part of the weights"
        raise ModelUnavailable(f"{name} is not a usable ONNX model. Delete it, or make it again.") from error


class OnnxEncoder:
    """Mean-pools a model's token states. Nothing is downloaded or loaded until the first text."""

    def __init__(self, model: str, device: str = "cpu") -> None:
        if device not in _PROVIDERS:
            raise InvalidArgument(f"There is no device {device!r}. Choose {' or '.join(_PROVIDERS)}.")
        if _PROVIDERS[device] not in onnxruntime.get_available_providers():
            raise ModelUnavailable("--device cuda needs an NVIDIA GPU, and onnxruntime-gpu in place of onnxruntime.")
        self._model = model
        self._device = device

    @cached_property
    def name(self) -> str:
        return name_of(self._model)

    def encode(self, texts: Sequence[str]) -> Array:
        session, tokenizer = _load(self._model, self.name, self._device)
        wanted = [given.name for given in session.get_inputs()]

        # One text per call: a dynamically quantized model scales by the whole batch, which would move the vectors.
        def encode_one(text: str) -> Array:
            ids = np.array([tokenizer.encode(text).ids], dtype=np.int64)
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            pooled: Array = session.run(None, {name: inputs[name] for name in wanted})[0][0].mean(axis=0)
            return pooled

        if len(texts) < 2:
            return unit(encode_one("".join(texts))[None])[: len(texts)]
        with ThreadPoolExecutor(core_count()) as threads:
            return unit(np.stack(list(threads.map(encode_one, texts))))


@lru_cache(2)
def _load(model: str, name: str, device: str) -> tuple[onnxruntime.InferenceSession, Tokenizer]:
    """`name` tells a folder's new content from its old."""
    graph, vocabulary = encoder_files(model, name)
    tokenizer = Tokenizer.from_file(str(vocabulary))
    tokenizer.no_padding()
    # The default's file says 128, though the model is published for 256.
    stated = tokenizer.truncation if model != DEFAULT_ENCODER else None
    tokenizer.enable_truncation(min(MAX_TOKENS, stated["max_length"] if stated else MAX_TOKENS))
    return open_session(graph, device), tokenizer
