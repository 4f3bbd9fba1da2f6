"""The command line: one module per command, argument handling only."""
