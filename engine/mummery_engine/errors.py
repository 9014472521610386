"""Expected failures. Each message names the cause and the remedy, and is fit to show a user."""


class MummeryError(Exception):
    """The base of every expected failure."""


class SettingsError(MummeryError):
    """A configuration file or a request holds a wrong key or value."""


class CorpusError(MummeryError):
    """A corpus can't be found, read or stored."""


class WritingError(MummeryError):
    """The corpus can't give the piece that was asked for."""


class CriticError(WritingError):
    """The critic's language model can't be loaded."""


class ExportError(MummeryError):
    """A piece can't be written in the format that was asked for."""


class StoreError(MummeryError):
    """The database of pieces and votes can't be used."""
