"""The same engine on a Dask cluster.

For `dedup`, workers read each block, the command's own process decides in input order, and workers
read the block again to write it, so the input must not change. Every option works except `--state`.
Pass `--window` to bound the deciding process's memory. Deciding limits the speed, above all at
`--level paraphrase`. To go faster, split the archive by time or language; copies across a split are
then kept.
"""
