"""The same engine on a Dask cluster."""
