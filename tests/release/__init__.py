"""What each release promised. A folder named for a version is frozen, and is never edited."""

from pathlib import Path

HERE = Path(__file__).parent
RELEASES = sorted(folder for folder in HERE.glob("[0-9]*") if folder.is_dir())
