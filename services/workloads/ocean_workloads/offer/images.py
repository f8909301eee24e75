"""The admin's list of images, and which image a workload gets."""

from sqlmodel import select

from ocean_shared.contracts.audit import AuditAction
from ocean_shared.contracts.messages import About, Caller, Nothing, Page, Paging, Ref
from ocean_shared.contracts.offer import IMAGE, Image, NewImage, image_reference
from ocean_shared.ids import new_id
from ocean_shared.problems import conflict, invalid, not_found
from ocean_shared.store import acts, receipts
from ocean_shared.store.queries import count, page
from ocean_shared.store.transaction import Transaction
from ocean_workloads import installation
from ocean_workloads.settings import RuntimeName
from ocean_workloads.tables import ImageRow

MAX_IMAGES = 200
HOST = "host"
_ONLY_HOST = (
    f'On the local runtime the only image is "{HOST}": this machine\'s own programs. '
    "Other images need `ocean up --runtime kubernetes`."
)
_STARTERS = {
    RuntimeName.LOCAL: [NewImage(name=HOST, reference=HOST, description="This machine's own programs", default=True)],
    RuntimeName.KUBERNETES: [
        NewImage(name="cuda", reference="nvidia/cuda:12.8.1-cudnn-devel-ubuntu24.04", description="CUDA 12.8"),
        NewImage(name="tensorflow", reference="tensorflow/tensorflow:2.19.0-gpu", description="TensorFlow 2.19"),
        NewImage(
            name="pytorch",
            reference="pytorch/pytorch:2.8.0-cuda12.6-cudnn9-runtime",
            description="PyTorch 2.8 with CUDA 12.6",
            default=True,
        ),
    ],
}


def reference_of(tx: Transaction, wanted: str | None) -> str:
    if wanted is None:
        if default := tx.exec(select(ImageRow).where(ImageRow.default)).first():
            return default.reference
        raise invalid("no_default_image", "This lab has no default image. Name one: `ocean images`.", "image")
    try:
        reference = listed.reference if (listed := _named(tx, wanted)) else image_reference(wanted)
    except ValueError as error:
        raise invalid("invalid_image", f"{error} Or choose one from `ocean images`.", "image") from None
    _require_runnable(tx, reference, "image")
    return reference


def list_images(tx: Transaction, caller: Caller, paging: Paging) -> Page[Image]:
    return page(tx, select(ImageRow), paging, _view)


def create(tx: Transaction, caller: Caller, new: NewImage) -> Image:
    if earlier := receipts.find(tx, caller, new):
        return _view(_load(tx, earlier))
    if count(tx, select(ImageRow.id)) >= MAX_IMAGES:
        raise conflict("too_many_images", f"The list has {MAX_IMAGES} images. Remove one first.")
    _make_way(tx, caller, new, None)
    row = ImageRow(id=new_id("img"), **dict(new))
    tx.add(row)
    receipts.keep(tx, caller, new, row.id)
    tx.emit(IMAGE, "created", _view(row), caller)
    acts.record(tx, caller, AuditAction.IMAGE_CREATED, row.id, row.name, detail=row.reference)
    return _view(row)


def update(tx: Transaction, caller: Caller, change: About[NewImage]) -> Image:
    row = _load(tx, change.id)
    _make_way(tx, caller, change.body, row)
    row.sqlmodel_update(dict(change.body))
    acts.record(tx, caller, AuditAction.IMAGE_UPDATED, row.id, row.name, detail=row.reference)
    return _announce(tx, caller, row, "updated")


def delete(tx: Transaction, caller: Caller, ref: Ref) -> Nothing:
    row = _load(tx, ref.id)
    _announce(tx, caller, row, "deleted")
    acts.record(tx, caller, AuditAction.IMAGE_DELETED, row.id, row.name, detail=row.reference)
    tx.delete(row)
    return Nothing()


def seed(tx: Transaction) -> None:
    here = installation.load(tx)
    if "images" not in here.seeded:
        here.seeded = [*here.seeded, "images"]
        for starter in _STARTERS[RuntimeName(here.runtime)]:
            create(tx, Caller(), starter)


def _make_way(tx: Transaction, caller: Caller, new: NewImage, replaced: ImageRow | None) -> None:
    _require_runnable(tx, new.reference, "reference")
    if _named(tx, new.name) not in (None, replaced):
        raise conflict("name_taken", f'The list has an image "{new.name}" already. Choose another name.', "name")
    for other in tx.exec(select(ImageRow).where(ImageRow.default)).all() if new.default else ():
        if other is not replaced:
            other.default = False
            _announce(tx, caller, other, "updated")


def _require_runnable(tx: Transaction, reference: str, field: str) -> None:
    if reference != HOST and installation.load(tx).runtime == RuntimeName.LOCAL:
        raise invalid("host_image_only", _ONLY_HOST, field)


def _announce(tx: Transaction, caller: Caller, row: ImageRow, verb: str) -> Image:
    row.version += 1
    tx.emit(IMAGE, verb, _view(row), caller)
    return _view(row)


def _named(tx: Transaction, name: str) -> ImageRow | None:
    return tx.exec(select(ImageRow).where(ImageRow.name == name)).first()


def _load(tx: Transaction, image_id: str) -> ImageRow:
    if row := tx.get(ImageRow, image_id):
        return row
    raise not_found("image")


def _view(row: ImageRow) -> Image:
    return Image(**dict(row))
