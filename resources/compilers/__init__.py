"""Build-time compilers. Each module's `compile_into(folder)` fills one folder of `compiled/`."""
