"""A claim for each Volume, and the claim that holds the lab's datasets."""

from collections.abc import Callable, Collection, Mapping

from ocean_workloads.runtimes.port import RuntimeUnavailable, StoredVolume, VolumeState

from . import manifests
from .api import Api
from .names import Names
from .node_reports import Node
from .storage import Pvc, StorageClass, choose_class, reaching_nodes, volume_state
from .watching import Mirror

_CLAIMS = "persistentvolumeclaims"


class Volumes:
    def __init__(
        self,
        api: Api,
        names: Names,
        nodes: Mapping[str, Node],
        *,
        storage_class: str | None,
        dataset_claim: str | None,
        changed: Callable[[str], None],
    ) -> None:
        self._api = api
        self._names = names
        self._nodes = nodes
        self._storage_class = storage_class
        self._dataset_claim = dataset_claim
        self._changed = changed
        self._by_name: dict[str, Pvc] = {}
        self._without_class: set[str] = set()
        self.claims = Mirror(api, names.collection(_CLAIMS), Pvc.parse, self._claim_changed)
        self.classes = Mirror(api, "/apis/storage.k8s.io/v1/storageclasses", StorageClass.parse, self._class_changed)

    async def ensure(self, volume: str, size_bytes: int, in_use_on: str | None) -> VolumeState:
        claim = self._by_name.get(self._names.of(volume))
        if claim is None:
            # A claim's access mode cannot change, so none is made before its class is known.
            if (storage := self._class(self._storage_class)) is None:
                self._without_class.add(volume)
                missing = f"storage class {self._storage_class}" if self._storage_class else "default storage class"
                return VolumeState(False, f"The cluster has no {missing}. An admin should set OCEAN_STORAGE_CLASS.")
            manifest = manifests.volume_claim(self._names, volume, size_bytes, storage.name, shared=storage.shared)
            claim = Pvc.parse(await self._api.ensure(self._names.collection(_CLAIMS), manifest))
        storage = self._class(claim.storage_class)
        if claim.size_bytes < size_bytes and claim.phase == "Bound" and storage and storage.expands:
            larger = {"spec": {"resources": {"requests": {"storage": str(size_bytes)}}}}
            await self._api.patch(self._names.path(_CLAIMS, volume), larger)
        return volume_state(claim, storage, await self._reaching(claim), in_use_on)

    def objection_to_growing(self, volume: str) -> str | None:
        claim = self._by_name.get(self._names.of(volume))
        storage = claim and self._class(claim.storage_class)
        if claim is None or (storage and (storage.expands or storage.ignores_size)):
            return None
        return (
            f"The storage class {claim.storage_class} cannot make a Volume larger. "
            "Make a new Volume, or ask an admin to set allowVolumeExpansion."
        )

    def stored(self) -> list[StoredVolume]:
        return [
            StoredVolume(claim.volume, f"{self._names.namespace}/{claim.name}", claim.size_bytes)
            for claim in self._by_name.values()
            if claim.volume and claim.name == self._names.of(claim.volume) and claim.phase != "Terminating"
        ]

    def is_shared(self, claim: str) -> bool:
        return claim in self._by_name and self._by_name[claim].shared

    async def remove(self, volume: str) -> None:
        self._without_class.discard(volume)
        await self._api.delete(self._names.path(_CLAIMS, volume))

    async def datasets(self) -> str | None:
        """The claim to mount at /dataset, if there is one."""
        if self._dataset_claim:
            if self._dataset_claim not in self._by_name:
                raise RuntimeUnavailable(
                    f"The namespace {self._names.namespace} has no claim {self._dataset_claim} for the datasets. "
                    "An admin should create it, or change OCEAN_DATASET_CLAIM."
                )
            return self._dataset_claim
        if claim := self._by_name.get(manifests.DATASET_CLAIM):
            return claim.name if claim.shared and claim.phase in ("Pending", "Bound") else None
        if (storage := self._class(self._storage_class)) and storage.shared:
            await self._api.ensure(self._names.collection(_CLAIMS), manifests.dataset_claim(self._names, storage.name))
            return manifests.DATASET_CLAIM
        return None

    def users_changed(self, claims: Collection[str]) -> None:
        """A ReadWriteOnce claim is tied to a node for as long as a pod uses it there."""
        for name in claims:
            if (claim := self._by_name.get(name)) and not claim.shared:
                self._announce(claim)

    def _class(self, name: str | None) -> StorageClass | None:
        return choose_class(self.classes.items.values(), name)

    async def _reaching(self, claim: Pvc) -> list[str] | None:
        if claim.shared or not claim.persistent_volume:
            return None
        raw = await self._api.get(f"/api/v1/persistentvolumes/{claim.persistent_volume}")
        return reaching_nodes(raw, self._nodes.values()) if raw else None

    def _claim_changed(self, claim: Pvc, gone: bool) -> None:
        if gone:
            self._by_name.pop(claim.name, None)
        else:
            self._by_name[claim.name] = claim
        self._announce(claim)

    def _class_changed(self, storage: StorageClass, gone: bool) -> None:
        while self._without_class:
            self._changed(self._without_class.pop())

    def _announce(self, claim: Pvc) -> None:
        if claim.volume and claim.installation == self._names.installation:
            self._changed(claim.volume)
