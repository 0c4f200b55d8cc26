"""Seeded self-play, on this machine's cores or on a Dask cluster."""
