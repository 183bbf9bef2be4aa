"""Games and players in this process's memory."""

from poker_dice.store.memory.repository import MemoryRepository

__all__ = ["MemoryRepository"]
