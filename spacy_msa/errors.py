"""Errors that a user can cause. Each message names the fault and the remedy."""


class SpacyMsaError(Exception):
    """The base of every error that a user can cause. Its message names the remedy.

    Example:
        >>> try:
        ...     Post("x" * 200_000)
        ... except SpacyMsaError as error:
        ...     print("100,000" in str(error))
        True
    """


class InputError(SpacyMsaError, ValueError):
    """A text, record or file that cannot be used as it is. It is a ValueError too.

    Example:
        >>> try:
        ...     cluster("one text, and not a list")
        ... except InputError as error:
        ...     print(str(error)[:19])
        Expected many posts
    """


class SettingError(SpacyMsaError, ValueError):
    """An option with a wrong name or value. It is a ValueError too.

    Example:
        >>> try:
        ...     Deduplicator(level="strict")
        ... except SettingError as error:
        ...     print(error)
        There is no level 'strict'. Choose from copy, reworded, paraphrase.
    """


class StorageError(SpacyMsaError):
    """Something stored that is missing, damaged, in use, or written by a newer release.

    Example:
        >>> try:
        ...     Clustering.load("missing.json")
        ... except StorageError:
        ...     print("Cluster the posts first.")
        Cluster the posts first.
    """


class MissingExtraError(SpacyMsaError, ImportError):
    """A feature whose optional dependencies are not installed. It is an ImportError too.

    Example:
        >>> issubclass(MissingExtraError, ImportError)
        True
    """
