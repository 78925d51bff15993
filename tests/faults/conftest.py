from support.faults import small_disk  # noqa: F401
from support.whole import family, whole  # noqa: F401
