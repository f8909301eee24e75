"""A Volume's files, for those who may use it: an admin is not among them, as home folders hold credentials."""

from ocean_shared.contracts import files as messages
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.files import (
    PIECE_BYTES,
    FileAt,
    FileEntry,
    FilePiece,
    FolderQuery,
    PackPiece,
    ReadQuery,
    Snapshot,
    Taken,
    Upload,
    UploadQuery,
    VolumeUsage,
    WritePiece,
)
from ocean_shared.contracts.messages import About, Caller, Nothing, Page, Ref
from ocean_shared.problems import forbidden, invalid
from ocean_shared.service import Service
from ocean_shared.store.transaction import Transaction
from ocean_workloads.keeper import files, snapshots
from ocean_workloads.keeper.tasks import AskKeeper
from ocean_workloads.runtimes.port import COVERED
from ocean_workloads.volumes import access, handlers, views
from ocean_workloads.volumes.fullness import Fullness
from ocean_workloads.volumes.tables import VolumeRow


class Contents:
    def __init__(self, service: Service, ask_keeper: AskKeeper, fullness: Fullness) -> None:
        self._db = service.db
        self._ask = ask_keeper
        self._fullness = fullness
        service.answers(messages.LIST_FILES, self.list_folder)
        service.answers(messages.GET_FILE, self.describe)
        service.answers(messages.READ_FILE, self.read)
        service.answers(messages.GET_UPLOAD, self.look_at_upload)
        service.answers(messages.WRITE_FILE, self.write)
        service.answers(messages.MAKE_FOLDER, self.make_folder)
        service.answers(messages.DELETE_FILE, self.delete)
        service.answers(messages.MEASURE_VOLUME, self.measure)
        service.answers(messages.TAKE_PACK, self.take_pack)
        service.answers(messages.FREEZE_FOLDER, self.freeze)

    async def list_folder(self, caller: Caller, wanted: About[FolderQuery]) -> Page[FileEntry]:
        row = await self._db.read(_to_read, caller, wanted.id, wanted.body.path)
        hidden = list(COVERED) if access.is_read_only(row, caller.id) and not wanted.body.path else []
        return Page[FileEntry](**await self._ask(row.id, files.list_folder, **dict(wanted.body), hidden=hidden))

    async def describe(self, caller: Caller, wanted: About[FileAt]) -> FileEntry:
        row = await self._db.read(_to_read, caller, wanted.id, wanted.body.path)
        return FileEntry(**await self._ask(row.id, files.describe, path=wanted.body.path))

    async def read(self, caller: Caller, wanted: About[ReadQuery]) -> FilePiece:
        row = await self._db.read(_to_read, caller, wanted.id, wanted.body.path)
        return FilePiece(**await self._ask(row.id, files.read, **dict(wanted.body), limit=PIECE_BYTES))

    async def look_at_upload(self, caller: Caller, wanted: About[UploadQuery]) -> Upload:
        row, query = await self._db.read(_to_write, caller, wanted.id), wanted.body
        if query.size is None or query.modified is None:
            raise invalid("invalid", "An upload is known by its `path`, `size` and `modified`. Give all three.")
        return Upload(**await self._ask(row.id, files.look_at_upload, **dict(query), upload=_upload(caller, query)))

    async def write(self, caller: Caller, piece: WritePiece) -> Upload:
        row, query = await self._db.read(_to_write, caller, piece.id), piece.query
        await self._fullness.require_room(row, (query.size or 0) - query.offset)
        upload = _upload(caller, query) + piece.nonce
        written = await self._ask(row.id, files.write, **dict(query), upload=upload, data=piece.data)
        self._fullness.note_change(row.id, len(piece.data))
        return Upload(**written)

    async def make_folder(self, caller: Caller, wanted: About[FileAt]) -> FileEntry:
        row = await self._db.read(_to_write, caller, wanted.id)
        return FileEntry(**await self._ask(row.id, files.make_folder, path=wanted.body.path))

    async def delete(self, caller: Caller, wanted: About[FileAt]) -> Nothing:
        row = await self._db.read(_to_write, caller, wanted.id)
        # Removing one of these would take its cover off in the readers' workloads.
        await self._ask(row.id, files.delete, path=wanted.body.path, keep_folder=wanted.body.path.casefold() in COVERED)
        self._fullness.note_change(row.id)
        await self._db.write(views.record, caller, row, AuditAction.FILE_DELETED, wanted.body.path)
        return Nothing()

    async def measure(self, caller: Caller, ref: Ref) -> VolumeUsage:
        return await self._fullness.measure((await self._db.read(handlers.load, caller, ref.id)).id)

    async def take_pack(self, caller: Caller, piece: PackPiece) -> Taken:
        row = await self._db.read(_to_write, caller, piece.id)
        await self._fullness.require_room(row, len(piece.data))
        where = {"upload": f"{caller.id} {piece.nonce}", "offset": piece.offset, "last": piece.last}
        taken = await self._ask(row.id, snapshots.take_pack, **where, data=piece.data)
        self._fullness.note_code(row.id, len(piece.data))
        return Taken(**taken)

    async def freeze(self, caller: Caller, wanted: About[FileAt]) -> Snapshot:
        row = await self._db.read(_to_write, caller, wanted.id)
        await self._fullness.require_room(row, 1)
        snapshot = Snapshot(**await self._ask(row.id, snapshots.freeze, path=wanted.body.path))
        self._fullness.note_code(row.id, snapshot.size)
        return snapshot


def _upload(caller: Caller, query: UploadQuery) -> str:
    return f"{caller.id} {query.size} {query.modified} {query.path}"


def _to_read(tx: Transaction, caller: Caller, volume_id: str, path: str = "") -> VolumeRow:
    row = tx.exec(access.usable_by(caller.id).filter_by(id=volume_id)).first()
    if not row:
        handlers.load(tx, caller, volume_id)
        raise forbidden("owner_only", "A Volume's files are closed to admins too. Ask its owner to share it.")
    # In any case of letters, as some file systems tell none apart.
    if access.is_read_only(row, caller.id) and path.partition("/")[0].casefold() in COVERED:
        raise forbidden("owner_only", "Its owner's folders .ocean, for snapshots, and .home are never shared.")
    return row


def _to_write(tx: Transaction, caller: Caller, volume_id: str) -> VolumeRow:
    row = _to_read(tx, caller, volume_id)
    access.require_writable(row, caller.id)
    return row
