"""The files behind the two caches on disk: solutions, and compiled kernels."""
