"""What the lab offers: instance types, images, datasets and limits. Everyone reads them, and admins change them."""

from collections.abc import Iterator

from ocean import lookup
from ocean.models import Availability, Dataset, Image, InstanceType, Limits
from ocean.resources import Resource
from ocean.transport import KEEP, Keep, changed, given, segment


class InstanceTypes(Resource):
    def list(self) -> Iterator[InstanceType]:
        return self._http.pages(InstanceType, "/instance-types")

    def find(self, name_or_id: str) -> InstanceType:
        return lookup.among(name_or_id, "instance type", self.list())

    def availability(self) -> Availability:
        """What would become of a Job and of an Instance of each type, if you asked for one now."""
        return self._http.get(Availability, "/instance-types/availability")

    def create(
        self, name: str, *, cpus: float, memory: str | int, gpus: int = 0, gpu_model: str | None = None
    ) -> InstanceType:
        body = given(name=name, cpus=cpus, memory=memory, gpus=gpus, gpu_model=gpu_model)
        return self._http.post(InstanceType, "/instance-types", body)

    def replace(
        self, id: str, *, name: str, cpus: float, memory: str | int, gpus: int = 0, gpu_model: str | None = None
    ) -> InstanceType:
        body = given(name=name, cpus=cpus, memory=memory, gpus=gpus, gpu_model=gpu_model)
        return self._http.write(InstanceType, "PUT", f"/instance-types/{segment(id)}", body)

    def delete(self, id: str) -> None:
        self._http.act("DELETE", f"/instance-types/{segment(id)}")


class Images(Resource):
    def list(self) -> Iterator[Image]:
        return self._http.pages(Image, "/images")

    def find(self, name_or_id: str) -> Image:
        return lookup.among(name_or_id, "image", self.list())

    def create(self, name: str, reference: str, *, description: str = "", default: bool = False) -> Image:
        body = given(name=name, reference=reference, description=description, default=default)
        return self._http.post(Image, "/images", body)

    def replace(self, id: str, *, name: str, reference: str, description: str = "", default: bool = False) -> Image:
        body = given(name=name, reference=reference, description=description, default=default)
        return self._http.write(Image, "PUT", f"/images/{segment(id)}", body)

    def delete(self, id: str) -> None:
        self._http.act("DELETE", f"/images/{segment(id)}")


class Datasets(Resource):
    def list(self) -> Iterator[Dataset]:
        return self._http.pages(Dataset, "/datasets")

    def find(self, name_or_id: str) -> Dataset:
        return lookup.among(name_or_id, "dataset", self.list())

    def create(self, name: str, *, folder: str | None = None, description: str = "") -> Dataset:
        """Lists a `folder` that is among the lab's datasets already: by default the one of that name."""
        return self._http.slow().post(Dataset, "/datasets", given(name=name, folder=folder, description=description))

    def replace(self, id: str, *, name: str, folder: str | None = None, description: str = "") -> Dataset:
        body = given(name=name, folder=folder, description=description)
        return self._http.slow().write(Dataset, "PUT", f"/datasets/{segment(id)}", body)

    def delete(self, id: str) -> None:
        """Takes it off the list. Its files stay."""
        self._http.act("DELETE", f"/datasets/{segment(id)}")


class LabLimits(Resource):
    def get(self) -> Limits:
        return self._http.get(Limits, "/limits")

    def change(
        self,
        *,
        max_volume_size: str | int | None = None,
        storage_per_user: str | int | None = None,
        max_instance_gpus: int | None = None,
        default_time_limit: str | int | Keep | None = KEEP,
        max_time_limit: str | int | Keep | None = KEEP,
    ) -> Limits:
        """None takes a time limit away."""
        body = given(
            max_volume_size=max_volume_size, storage_per_user=storage_per_user, max_instance_gpus=max_instance_gpus
        )
        times = changed(default_time_limit=default_time_limit, max_time_limit=max_time_limit)
        return self._http.write(Limits, "PATCH", "/limits", {**body, **times})
