"""The texts and counts that ship with Mummery."""

from pathlib import Path

FOLDER = Path(__file__).parent
