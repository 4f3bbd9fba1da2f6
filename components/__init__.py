"""spaCy factories. Every `Language()` imports these, so importing them loads nothing heavy."""
