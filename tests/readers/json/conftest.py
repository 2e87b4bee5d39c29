import json

import pytest

from citegist.readers import json as json_reader


@pytest.fixture
def read(tmp_path):
    """Reads a value saved as JSON: the paper of each entry, and each problem as it is."""

    def read_value(value):
        path = tmp_path / "papers.json"
        path.write_text(json.dumps(value))
        return [getattr(item, "paper", item) for item in json_reader.read(path)]

    return read_value
