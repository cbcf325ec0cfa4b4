"""The `.env` file."""

from pathlib import Path

from dotenv import load_dotenv

from corpus.model.errors import SettingsError


def load_env_file(folder: str = ".") -> None:
    """Add the settings of a folder's `.env`, if it has one, to those that the environment does not give."""
    path = Path(folder, ".env")
    try:
        load_dotenv(path, interpolate=False, encoding="utf-8-sig")  # A password may hold a dollar sign.
    except (OSError, UnicodeError):
        raise SettingsError(f"{path.resolve()} cannot be read. Check its permissions, and save it as UTF-8.") from None
