"""Our reader and writer of safetensors, against the format's own library."""

import numpy as np
import pytest
import safetensors.numpy

from winegraph.store import BUNDLED
from winegraph.store.arrays import packed, unpacked


def test_every_type_is_written_as_the_library_writes_it_and_read_back():
    arrays = {f"of {code}": np.arange(6).reshape(2, 3).astype(code) for code in "?bBhHiIqQefd"}
    arrays |= {"empty": np.zeros((0, 0)), "é": np.ones(1)}
    assert packed(arrays) == safetensors.numpy.save(arrays)
    for name, array in unpacked(packed(arrays)).items():
        np.testing.assert_array_equal(array, arrays[name], strict=True)


def test_the_bundled_files_are_written_again_byte_for_byte():
    for path in BUNDLED.glob("*.safetensors"):
        assert packed(unpacked(data := path.read_bytes())) == data


def test_a_file_that_is_cut_short_is_refused():
    data = packed({"numbers": np.arange(3)})
    for length in range(len(data)):
        with pytest.raises(ValueError):
            unpacked(data[:length])
