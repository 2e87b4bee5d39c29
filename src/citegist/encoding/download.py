"""Finding an encoder's files: in a folder, in the Hugging Face cache, or by a one-time download."""

import logging
from pathlib import Path

from citegist.errors import ModelUnavailable

_GRAPHS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_TOKENIZER = ("tokenizer.json",)

log = logging.getLogger(__name__)


def encoder_files(model: str) -> tuple[Path, Path]:
    """The ONNX graph and the tokenizer of a model given by folder or by Hugging Face name."""
    return _file(model, _GRAPHS), _file(model, _TOKENIZER)


def _file(model: str, choices: tuple[str, ...]) -> Path:
    if Path(model).is_dir():
        found = next((Path(model, name) for name in choices if Path(model, name).is_file()), None)
    else:
        found = _from_hub(model, choices)
    if found is None:
        raise ModelUnavailable(f"The encoder {model} has no {' or '.join(choices)}.")
    return found


def _from_hub(model: str, choices: tuple[str, ...]) -> Path | None:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import RemoteEntryNotFoundError

    try:
        for name in choices:
            if isinstance(cached := try_to_load_from_cache(model, name), str):
                return Path(cached)
        if choices is _GRAPHS:
            log.info("Downloading the encoder %s. This happens once; afterwards citegist works offline.", model)
        for name in choices:
            try:
                return Path(hf_hub_download(model, name))
            except RemoteEntryNotFoundError:
                continue
    except Exception as error:  # The hub client lets its HTTP library's own errors through.
        raise ModelUnavailable(
            f"The encoder {model} is not on this computer and could not be downloaded from huggingface.co "
            f"({type(error).__name__}). Check the name and the connection, or give a folder with --encoder."
        ) from error
    return None
