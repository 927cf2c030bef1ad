"""Solutions kept on disk, so that asking again about the same table needs no new solve."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

Arrays: TypeAlias = dict[str, np.ndarray[Any, Any]]


def remembered(key: object, work: Callable[[], Arrays], *, cache: bool) -> Arrays:
    """The arrays that `work` gives, read from disk if they were kept there under the same `key`.

    The key must hold everything that the arrays depend on, apart from icmkit's own code and
    tables. It is a nest of tuples, strings, numbers, None, bytes and NumPy arrays. A cache that is
    damaged or cannot be written is no error: the work is simply done again.
    """
    if not cache:
        return work()
    # These are imported late, so that a caller with no cache, such as a browser, needs neither.
    from icmkit.core.storage import solutions
    from icmkit.core.storage.digests import key_digest, package_digest

    digest = key_digest((package_digest(), np.__version__, key))
    arrays = solutions.load(digest)
    if arrays is None:
        arrays = work()
        solutions.save(digest, arrays)
    return arrays
