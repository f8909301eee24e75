"""The admin's list of what is in /dataset. Taking one off the list deletes no file."""

from sqlmodel import select

from ocean_shared.contracts import datasets
from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.datasets import DATASET, Dataset, NewDataset
from ocean_shared.contracts.messages import About, Caller, Nothing, Page, Paging, Ref
from ocean_shared.ids import new_id
from ocean_shared.problems import Refusal, conflict, invalid, not_found
from ocean_shared.service import Service
from ocean_shared.store import acts, receipts
from ocean_shared.store.queries import count, page
from ocean_shared.store.transaction import Transaction
from ocean_workloads.keeper import files
from ocean_workloads.keeper.tasks import AskKeeper
from ocean_workloads.offer.tables import DatasetRow
from ocean_workloads.runtimes.port import DATASETS

MAX_DATASETS = 500


def serve(service: Service, ask_keeper: AskKeeper) -> None:
    async def require_there(new: NewDataset) -> None:
        try:
            await ask_keeper(DATASETS, files.describe, path=_folder(new))
        except Refusal as refused:
            if refused.problem.status >= 500:
                raise
            detail = f"There is nothing at {DATASETS}/{_folder(new)}. Put the files there first: see docs/files.md."
            raise invalid("no_such_folder", detail, "folder") from None

    async def create(caller: Caller, new: NewDataset) -> Dataset:
        await require_there(new)
        return await service.db.write(_create, caller, new)

    async def update(caller: Caller, change: About[NewDataset]) -> Dataset:
        await service.db.read(_load, change.id)
        await require_there(change.body)
        return await service.db.write(_update, caller, change)

    service.reads(datasets.LIST_DATASETS, _list)
    service.answers(datasets.CREATE_DATASET, create)
    service.answers(datasets.UPDATE_DATASET, update)
    service.writes(datasets.DELETE_DATASET, _delete)


def _list(tx: Transaction, caller: Caller, paging: Paging) -> Page[Dataset]:
    return page(tx, select(DatasetRow), paging, _view)


def _create(tx: Transaction, caller: Caller, new: NewDataset) -> Dataset:
    if earlier := receipts.find(tx, caller, new):
        return _view(_load(tx, earlier))
    if count(tx, select(DatasetRow.id)) >= MAX_DATASETS:
        raise conflict("too_many_datasets", f"The list has {MAX_DATASETS} datasets. Remove one first.")
    _require_free(tx, new.name, None)
    tx.add(row := DatasetRow(id=new_id("dat"), name=new.name, folder=_folder(new), description=new.description))
    receipts.keep(tx, caller, new, row.id)
    return _announce(tx, caller, row, "created")


def _update(tx: Transaction, caller: Caller, change: About[NewDataset]) -> Dataset:
    _require_free(tx, change.body.name, row := _load(tx, change.id))
    row.sqlmodel_update(dict(change.body) | {"folder": _folder(change.body)})
    return _announce(tx, caller, row, "updated")


def _delete(tx: Transaction, caller: Caller, ref: Ref) -> Nothing:
    _announce(tx, caller, row := _load(tx, ref.id), "deleted")
    tx.delete(row)
    return Nothing()


def _folder(new: NewDataset) -> str:
    return new.folder or new.name


def _require_free(tx: Transaction, name: str, replaced: DatasetRow | None) -> None:
    if tx.exec(select(DatasetRow).filter_by(name=name)).first() not in (None, replaced):
        raise conflict("name_taken", f'The list has a dataset "{name}" already. Choose another name.', "name")


def _announce(tx: Transaction, caller: Caller, row: DatasetRow, verb: str) -> Dataset:
    row.version += 1
    tx.emit(DATASET, verb, dataset := _view(row), caller)
    acts.record(tx, caller, AuditAction(f"dataset.{verb}"), row.id, row.name, detail=dataset.path)
    return dataset


def _load(tx: Transaction, dataset_id: str) -> DatasetRow:
    if row := tx.get(DatasetRow, dataset_id):
        return row
    raise not_found("dataset")


def _view(row: DatasetRow) -> Dataset:
    return Dataset(**dict(row), path=f"{DATASETS}/{row.folder}")
