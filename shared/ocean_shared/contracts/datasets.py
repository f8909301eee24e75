"""Messages of the workloads service on the list of datasets."""

from datetime import datetime

from pydantic import BaseModel

from ocean_shared.contracts.fields import Input, Name, Note
from ocean_shared.contracts.files import SLOW, VolumePath
from ocean_shared.contracts.messages import About, Access, Nothing, Page, Paging, Ref, Rpc, Topic


class NewDataset(Input):
    name: Name
    folder: VolumePath | None = None
    """Where it is among the lab's datasets. Its name when absent."""
    description: Note = ""


class Dataset(BaseModel):
    id: str
    version: int
    name: str
    folder: str
    path: str
    """As workloads see it."""
    description: str
    created_at: datetime


DATASET = Topic("workloads", "dataset", Dataset, ("created", "updated", "deleted"))

LIST_DATASETS = Rpc("workloads", "list_datasets", Paging, Page[Dataset], Access.APPROVED)
CREATE_DATASET = Rpc("workloads", "create_dataset", NewDataset, Dataset, Access.ADMIN, SLOW)
UPDATE_DATASET = Rpc("workloads", "update_dataset", About[NewDataset], Dataset, Access.ADMIN, SLOW)
DELETE_DATASET = Rpc("workloads", "delete_dataset", Ref, Nothing, Access.ADMIN)
