"""Games and positions as plain text and as links. docs/formats.md describes the format."""

from thegame.engine.notation.links import to_link
from thegame.engine.notation.reading import from_link, read
from thegame.engine.notation.record import PlayedBy, Record, RecordedTurn
from thegame.engine.notation.text import Text
from thegame.engine.notation.tokens import read_turn
from thegame.engine.notation.writing import write

__all__ = ["PlayedBy", "Record", "RecordedTurn", "Text", "from_link", "read", "read_turn", "to_link", "write"]
