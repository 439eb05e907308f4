"""Many runs on Dask, and their tables. Import the module that you need: some load slowly."""
