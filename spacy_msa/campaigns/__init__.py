"""Accounts that paste one text, fill in one template or disguise one message."""
