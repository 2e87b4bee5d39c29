"""Finding an encoder's files: in a folder, in the Hugging Face cache, or by a one-time download or conversion."""

import hashlib
import logging
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from citegist.encoding.encoder import DEFAULT_ENCODER
from citegist.errors import ModelUnavailable

_GRAPHS = ("onnx/model_quantized.onnx", "onnx/model.onnx")
_LOCAL_GRAPHS = (*_GRAPHS, "model.onnx")
_TOKENIZER = "tokenizer.json"
_WEIGHTS = ("*.onnx", "onnx/*.onnx", "*.safetensors", "*.bin", "*.npy", "*.json")

log = logging.getLogger(__name__)


def user_cache() -> Path:
    folder = platformdirs.user_cache_path("citegist", appauthor=False)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def name_of(model: str) -> str:
    """A hub model's name, or a hash of a folder's weights."""
    if not Path(model).is_dir():
        return model
    digest = hashlib.sha256()
    for file in sorted(file for pattern in _WEIGHTS for file in Path(model).glob(pattern)):
        with file.open("rb") as opened:
            digest.update(hashlib.file_digest(opened, "sha256").digest())
    return f"sha256:{digest.hexdigest()[:16]}"


def encoder_files(model: str, name: str) -> tuple[Path, Path]:
    """The ONNX graph and the tokenizer. A model that has none is converted, which needs PyTorch."""
    converted = platformdirs.user_cache_path("citegist", appauthor=False) / "encoders" / _safe(name)
    if found := _in_folder(Path(model)) or _in_folder(converted):
        return found
    can_convert = model != DEFAULT_ENCODER and find_spec("torch") and find_spec("transformers")
    if not Path(model).is_dir():
        try:
            if found := _from_hub(model, download=not (can_convert and _has_weights(model))):
                return found
        except Exception as error:  # The hub client lets its HTTP library's own errors through.
            raise ModelUnavailable(
                f"The encoder {model} is not on this computer and could not be downloaded from huggingface.co "
                f"({type(error).__name__}). Check the name and the connection, or give a folder with --encoder."
            ) from error
    if not can_convert:
        raise ModelUnavailable(
            f"The encoder {model} has no model.onnx and tokenizer.json. Converting it needs citegist's `train` extra."
        )
    from citegist.encoding.transformer import Transformer

    log.info("Converting the encoder %s to ONNX. This happens once.", model)
    Transformer(model).export(converted)
    return converted / _GRAPHS[0], converted / _TOKENIZER


def _in_folder(folder: Path) -> tuple[Path, Path] | None:
    graph = next((folder / name for name in _LOCAL_GRAPHS if (folder / name).is_file()), None)
    return (graph, folder / _TOKENIZER) if graph and (folder / _TOKENIZER).is_file() else None


def _from_hub(model: str, download: bool) -> tuple[Path, Path] | None:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import RemoteEntryNotFoundError

    tokenizer = try_to_load_from_cache(model, _TOKENIZER)
    for graph in (try_to_load_from_cache(model, name) for name in _GRAPHS):
        if isinstance(graph, str) and isinstance(tokenizer, str):
            return Path(graph), Path(tokenizer)
    for name in _GRAPHS if download else ():
        if name == _GRAPHS[0]:
            log.info("Downloading the encoder %s. This happens once; afterwards citegist works offline.", model)
        try:
            return Path(hf_hub_download(model, name)), Path(hf_hub_download(model, _TOKENIZER))
        except RemoteEntryNotFoundError:
            continue
    return None


def _has_weights(model: str) -> bool:
    """PyTorch weights are preferred where they exist, since a repository's own ONNX may end in another task's head."""
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError

    for name in ("model.safetensors", "pytorch_model.bin"):
        try:
            return bool(hf_hub_download(model, name))
        except EntryNotFoundError:
            continue
    return False


def _safe(name: str) -> str:
    return hashlib.sha256(name.encode()).hexdigest()[:16]
