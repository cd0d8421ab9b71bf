"""Two searches in French: from a word to its root, and among the tags of a sentence."""

from ariane.puzzles.french.derivation import Derivation, Lexicon
from ariane.puzzles.french.tagging import Tagging, read_forbidden

__all__ = ["Derivation", "Lexicon", "Tagging", "read_forbidden"]
