"""Whether this computer has a graphics processor that could run the model."""

import os
from pathlib import Path

# Not virtual cards or software rendering, nor the Raspberry Pi's, which is too small for the job.
DRIVERS = ("amdgpu", "i915", "xe", "nvidia", "nouveau")


def is_present(root: Path = Path("/")) -> bool:
    has_vulkan = any(root.glob("usr/lib*/libvulkan.so.1")) or any(
        root.glob("usr/lib/*/libvulkan.so.1")
    )
    return has_vulkan and any(
        (node / "device/driver").resolve().name in DRIVERS
        and os.access(root / "dev/dri" / node.name, os.R_OK | os.W_OK)
        for node in root.glob("sys/class/drm/renderD*")
    )
