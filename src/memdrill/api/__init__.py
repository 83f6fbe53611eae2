"""The Python API. Its public names are those of `memdrill.__all__`."""
