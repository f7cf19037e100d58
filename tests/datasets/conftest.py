import pytest

from reference_impl import datasets


@pytest.fixture
def read(tmp_path):
    """`read_table` on a file that holds this text."""

    def read(text, *args, saved_as="utf-8", name="my table.csv", **options):
        (tmp_path / name).write_bytes(text.encode(saved_as))
        return datasets.read_table(tmp_path / name, *args, **options)

    return read
