"""Any Hugging Face encoder in PyTorch, for fine-tuning and for conversion to ONNX. Needs the `train` extra."""

import io
import logging
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
import transformers
from onnxruntime.quantization import quantize_dynamic
from tokenizers import Tokenizer
from torch import Tensor, nn

from citegist.encoding.encoder import DEFAULT_ENCODER, MAX_TOKENS
from citegist.errors import ModelUnavailable

_DEFAULT_IN_PYTORCH = "sentence-transformers/all-MiniLM-L6-v2"
_BATCH = 16


class Transformer(nn.Module):
    def __init__(self, model: str) -> None:
        super().__init__()
        model = _DEFAULT_IN_PYTORCH if model == DEFAULT_ENCODER else model
        transformers.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
        transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
        try:
            self.whole = transformers.AutoModel.from_pretrained(model, attn_implementation="eager")
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(model)
        except (OSError, ValueError) as error:
            raise ModelUnavailable(f"The encoder {model} cannot be loaded: {str(error).splitlines()[0]}") from error
        config = self.whole.config
        self.body = self.whole.get_encoder() if config.is_encoder_decoder else self.whole
        # Some tokenizers, SciBERT's for one, state no limit. RoBERTa keeps two positions for itself.
        self.limit = min(MAX_TOKENS, getattr(config, "max_position_embeddings", MAX_TOKENS + 2) - 2)

    def forward(self, input_ids: Tensor, attention_mask: Tensor) -> Tensor:
        states: Tensor = self.body(input_ids=input_ids, attention_mask=attention_mask)[0]
        return states

    def embed(self, texts: Sequence[str]) -> Tensor:
        """Unit vectors (texts, width) that gradients flow through. Batches are of like lengths, to pad little."""
        order = sorted(range(len(texts)), key=lambda at: len(texts[at]))
        pooled = []
        for start in range(0, len(texts), _BATCH):
            batch = [texts[at] for at in order[start : start + _BATCH]]
            tokens = self.tokenizer(batch, padding=True, truncation=True, max_length=self.limit, return_tensors="pt")
            ids, mask = (tokens[name].to(self.whole.device) for name in ("input_ids", "attention_mask"))
            pooled.append((self(ids, mask) * mask[..., None]).sum(1))
        return nn.functional.normalize(torch.cat(pooled))[torch.tensor(order).argsort()]

    def export(self, folder: Path) -> None:
        """Write a folder that `--encoder` takes."""
        (folder / "onnx").mkdir(parents=True, exist_ok=True)
        ids = self.tokenizer(["a short text", "a text that is longer than it"], padding=True, return_tensors="pt")
        example = {name: ids[name] for name in ("input_ids", "attention_mask")}
        axes = {name: {0: "texts", 1: "tokens"} for name in (*example, "last_hidden_state")}
        with TemporaryDirectory() as temporary:
            graph = Path(temporary, "model.onnx")
            graph.write_bytes(to_onnx(self, example, ["last_hidden_state"], axes))
            logging.disable(logging.WARNING)
            try:
                quantize_dynamic(graph, folder / "onnx" / "model_quantized.onnx", per_channel=True, reduce_range=True)
            finally:
                logging.disable(logging.NOTSET)
        tokenizer = Tokenizer.from_str(self.tokenizer.backend_tokenizer.to_str())
        tokenizer.enable_truncation(self.limit)
        tokenizer.save(str(folder / "tokenizer.json"))


def to_onnx(
    network: nn.Module, example: Mapping[str, Tensor], outputs: list[str], axes: Mapping[str, Mapping[int, str]]
) -> bytes:
    """The tracing exporter, since the newer one unrolls a GRU to the example's length."""
    written = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.cpu().eval(),
            tuple(example.values()),
            written,  # type: ignore[arg-type]
            input_names=list(example),
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    return written.getvalue()
