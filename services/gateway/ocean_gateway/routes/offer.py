"""What the lab offers: instance types, images, limits and datasets."""

from typing import Annotated

from fastapi import Query

from ocean_gateway.callers import Admin, Approved
from ocean_gateway.routing import api_router
from ocean_shared.contracts import datasets, offer
from ocean_shared.contracts.datasets import Dataset, NewDataset
from ocean_shared.contracts.messages import About, Nothing, Page, Paging, Ref
from ocean_shared.contracts.offer import Image, InstanceType, NewImage, NewInstanceType

router = api_router(tags=["offer"])


@router.get("/instance-types")
async def list_instance_types(ask: Approved, query: Annotated[Paging, Query()]) -> Page[InstanceType]:
    return await ask(offer.LIST_TYPES, query)


@router.get("/instance-types/availability")
async def get_availability(ask: Approved) -> offer.Availability:
    """What would become of a Job and of an Instance of each type, if the caller asked for one now."""
    return await ask(offer.GET_AVAILABILITY, Nothing())


@router.post("/instance-types", status_code=201)
async def create_instance_type(ask: Admin, body: NewInstanceType) -> InstanceType:
    return await ask(offer.CREATE_TYPE, body)


@router.put("/instance-types/{id}")
async def update_instance_type(ask: Admin, id: str, body: NewInstanceType) -> InstanceType:
    """Workloads that exist keep what they asked for."""
    return await ask(offer.UPDATE_TYPE, About[NewInstanceType](id=id, body=body))


@router.delete("/instance-types/{id}", status_code=204)
async def delete_instance_type(ask: Admin, id: str) -> None:
    await ask(offer.DELETE_TYPE, Ref(id=id))


@router.get("/images")
async def list_images(ask: Approved, query: Annotated[Paging, Query()]) -> Page[Image]:
    return await ask(offer.LIST_IMAGES, query)


@router.post("/images", status_code=201)
async def create_image(ask: Admin, body: NewImage) -> Image:
    return await ask(offer.CREATE_IMAGE, body)


@router.put("/images/{id}")
async def update_image(ask: Admin, id: str, body: NewImage) -> Image:
    return await ask(offer.UPDATE_IMAGE, About[NewImage](id=id, body=body))


@router.delete("/images/{id}", status_code=204)
async def delete_image(ask: Admin, id: str) -> None:
    await ask(offer.DELETE_IMAGE, Ref(id=id))


@router.get("/limits")
async def get_limits(ask: Approved) -> offer.Limits:
    return await ask(offer.GET_LIMITS, Nothing())


@router.patch("/limits")
async def change_limits(ask: Admin, body: offer.LimitsChange) -> offer.Limits:
    return await ask(offer.CHANGE_LIMITS, body)


@router.get("/datasets")
async def list_datasets(ask: Approved, query: Annotated[Paging, Query()]) -> Page[Dataset]:
    return await ask(datasets.LIST_DATASETS, query)


@router.post("/datasets", status_code=201)
async def create_dataset(ask: Admin, body: NewDataset) -> Dataset:
    """Lists what is already in the lab's folder of datasets."""
    return await ask(datasets.CREATE_DATASET, body)


@router.put("/datasets/{id}")
async def update_dataset(ask: Admin, id: str, body: NewDataset) -> Dataset:
    return await ask(datasets.UPDATE_DATASET, About[NewDataset](id=id, body=body))


@router.delete("/datasets/{id}", status_code=204)
async def delete_dataset(ask: Admin, id: str) -> None:
    """Takes it off the list. Its files stay."""
    await ask(datasets.DELETE_DATASET, Ref(id=id))
