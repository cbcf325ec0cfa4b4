"""ZIP files: folders of documents, XBRL report packages such as ESEF's, and the wrapping of Office files."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PurePosixPath

from corpus.model.errors import InputError
from ingestion import limits
from ingestion.item import Exhibit, Item, is_clutter

_CHUNK_BYTES = 1 << 20
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # The others unpack a chunk whole, however large.
_PAGES = (".xhtml", ".html", ".htm")
_EXHIBIT = re.compile(r"(?i)ex(?:h|hibit)?[-_]?(99|13(?!\d))[-_.dx]?(\d?)")
_INLINE_XBRL = b"http://www.xbrl.org/2013/inlineXBRL"


def member_names(data: bytes) -> list[str]:
    """The names in a ZIP file that is whole, and unpacks within the limit. Raises `InputError` for any other."""
    with _opened(data) as archive:
        members = archive.infolist()
        limits.check_decompressed(sum(member.file_size for member in members))
        if any(member.flag_bits & 1 or member.compress_type not in _BOUNDED_METHODS for member in members):
            raise InputError(
                "The archive has a password, or is packed in an unusual way. Unpack it, and add its files."
            )
        for member in members:  # Unpacking in chunks fails where the declared sizes are false.
            with archive.open(member) as stream:
                while stream.read(_CHUNK_BYTES):
                    pass
        return archive.namelist()


def unpack(item: Item) -> list[Item]:
    """The documents in an archive, each to be added as a file of its own. A report package holds one."""
    with _opened(item.data) as archive:
        paths = [PurePosixPath(name.replace("\\", "/")) for name in archive.namelist()]
        files = [
            (path, archive.read(member))
            for path, member in zip(paths, archive.infolist(), strict=True)
            if not (member.is_dir() or any(is_clutter(part) for part in path.parts if part != ".."))
        ]
    if report := _packaged_report(files, item):
        return [report]
    if not files:
        raise InputError("The archive is empty. Make it again.")
    limits.check_members(len(files))
    return [Item(data, replace(item.origin, file=path.name), item.hints, from_archive=True) for path, data in files]


@contextmanager
def _opened(data: bytes) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise InputError("The file is cut off or damaged. Download or save it again.") from error


def _packaged_report(files: list[tuple[PurePosixPath, bytes]], package: Item) -> Item | None:
    """The inline XBRL report beside a taxonomy, with its exhibits. A report in several files shares its contexts."""
    pages = [(path, data) for path, data in files if path.suffix.lower() in _PAGES]
    tagged = sorted((data for _, data in pages if _INLINE_XBRL in data), key=lambda data: b"ix:resources" not in data)
    if not tagged or not any(path.suffix.lower() == ".xsd" for path, _ in files):
        return None
    exhibits = tuple(
        Exhibit(f"EX-{named[1]}.{named[2]}".rstrip("."), path.name, data)
        for path, data in pages
        if _INLINE_XBRL not in data and (named := _EXHIBIT.search(path.name))
    )
    joined = b"\n".join(re.sub(rb"(?i)</(?:body|html)\s*>", b"", data) for data in tagged[:-1]) + tagged[-1]
    return replace(package, data=joined, exhibits=exhibits, from_archive=True)
