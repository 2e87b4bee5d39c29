import pytest

from citegist.errors import UnreadableFile
from citegist.readers.textfile import read_text

TEXT = "Müller and Peña counted the “moon newts” – twice.\nThey found none.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_every_way_of_saving_gives_the_same_text(tmp_path, encoding, newline):
    path = tmp_path / "notes.txt"
    path.write_bytes(TEXT.replace("\n", newline).encode(encoding))
    assert read_text(path) == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_lone_accent_at_the_end_of_a_long_file(tmp_path, encoding):
    text = "Plain words.\n" * 50_000 + "Müller\n"
    path = tmp_path / "long.txt"
    path.write_bytes(text.encode(encoding))
    assert read_text(path) == text


@pytest.mark.parametrize("text", ["", "é", "月のイモリ 🦎", "Лунные тритоны"])
def test_utf8_is_taken_as_utf8(tmp_path, text):
    path = tmp_path / "short.txt"
    path.write_bytes(text.encode())
    assert read_text(path) == text


def test_binary_and_missing_files_are_refused_with_their_cause(tmp_path):
    path = tmp_path / "image.txt"
    with pytest.raises(UnreadableFile, match="cannot be opened"):
        read_text(path)
    path.write_bytes(bytes(range(256)) * 4)
    with pytest.raises(UnreadableFile, match="binary"):
        read_text(path)
