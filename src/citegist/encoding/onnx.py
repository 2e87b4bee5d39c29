"""A transformer encoder served by ONNX Runtime."""

import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from citegist.encoding.download import encoder_files
from citegist.encoding.encoder import Array, unit
from citegist.errors import ModelUnavailable
from citegist.workers import core_count

MAX_TOKENS = 256


def open_session(graph: Path) -> onnxruntime.InferenceSession:
    """A session on one thread: callers get more from running several inputs at once."""
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no base class.
        raise ModelUnavailable(f"{graph} is not a usable ONNX model. Delete it, or make it again.") from error


class OnnxEncoder:
    """Mean-pools a model's token states. Nothing is downloaded or loaded until the first text."""

    def __init__(self, model: str) -> None:
        self._model = model

    @cached_property
    def name(self) -> str:
        if not Path(self._model).is_dir():
            return self._model
        with encoder_files(self._model)[0].open("rb") as graph:
            return "sha256:" + hashlib.file_digest(graph, "sha256").hexdigest()[:16]

    def encode(self, texts: Sequence[str]) -> Array:
        session, tokenizer = _load(self._model, self.name)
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
def _load(model: str, name: str) -> tuple[onnxruntime.InferenceSession, Tokenizer]:
    """`name` tells a folder's new content from its old."""
    graph, vocabulary = encoder_files(model)
    tokenizer = Tokenizer.from_file(str(vocabulary))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    return open_session(graph), tokenizer
