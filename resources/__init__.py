"""Small tables, and the data that the build step compiles into `compiled/`."""
