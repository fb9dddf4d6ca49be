"""Multi-floor dialogue between a commander and a remote search-and-rescue robot."""

from pkgutil import extend_path

# Lets a source checkout find the generated msg/ package, which is installed elsewhere.
__path__ = extend_path(__path__, __name__)
__version__ = "0.1.0"
