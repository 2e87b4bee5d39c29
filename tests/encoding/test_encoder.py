import numpy as np
import pytest

from citegist.encoding.cache import CachedEncoder
from citegist.encoding.encoder import DEFAULT_ENCODER
from citegist.encoding.onnx import OnnxEncoder
from citegist.errors import ModelUnavailable

TEXTS = ["Trees cool the street.", "Shade from elms lowers the temperature of a road.", "Parsers use grammars. " * 200]


def test_a_vector_is_the_same_in_any_batch():
    encoder = OnnxEncoder(DEFAULT_ENCODER)
    together = encoder.encode(TEXTS)
    assert np.array_equal(together, np.concatenate([encoder.encode([text]) for text in TEXTS]))
    assert together[0] @ together[1] > together[0] @ together[2] + 0.3


def test_the_cache_gives_the_same_vectors_cold_warm_and_damaged(tmp_path):
    file = tmp_path / "vectors.sqlite"

    def encoded():
        encoder = CachedEncoder(OnnxEncoder(DEFAULT_ENCODER), file)
        known, vectors = len(encoder.known(TEXTS[:2])), encoder.encode(TEXTS[:2]).tobytes()
        encoder.close()
        return known, vectors

    (cold, first), (warm, second) = encoded(), encoded()
    file.write_bytes(b"junk" * 2000)
    assert (cold, warm, encoded()) == (0, 2, (0, first))
    assert first == second


def test_a_folder_with_no_model_is_named(tmp_path):
    with pytest.raises(ModelUnavailable, match=f"{tmp_path.name} cannot be loaded"):
        OnnxEncoder(str(tmp_path)).encode(TEXTS)
