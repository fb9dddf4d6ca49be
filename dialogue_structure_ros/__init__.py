"""Multi-floor dialogue between a commander and a remote search-and-rescue robot."""

import os
from pkgutil import extend_path

# Lets a source checkout find the generated msg/ package, which is installed elsewhere.
__path__ = extend_path(__path__, __name__)
__version__ = "0.1.0"

# For a mirror, this may be set to years, which overflows in httpcore2 2.19 and fails a download.
# It is capped here because the hub's client reads it once, whichever library imports that first.
if (_wait := os.environ.get("HF_HUB_ETAG_TIMEOUT", "")).isdecimal():
    os.environ["HF_HUB_ETAG_TIMEOUT"] = str(min(int(_wait), 86_400))
