"""Claims on storage that is shared, tied to a node, or missing."""

import asyncio

import pytest

from ocean_workloads.keeper import files
from ocean_workloads.runtimes.kubernetes import keepers
from ocean_workloads.runtimes.port import RuntimeUnavailable
from tests.lab.waiting import eventually
from tests.workloads.kubernetes.lab import new_id

pytestmark = pytest.mark.kubernetes


async def state_until(lab, volume, wanted):
    return await lab.until(volume, lambda: lab.runtime.ensure_volume(volume, 1 << 20), wanted)


async def test_shared_storage_serves_every_node_and_holds_the_datasets(lab, sealed):
    mount = await lab.volume()
    state = await state_until(lab, mount.volume, lambda state: state.bound)
    assert state.node is None
    assert "does not enforce its size" in state.reason
    await lab.output(await lab.job("echo kept > note", node="node1", mounts=[mount]))
    assert (await lab.output(await lab.job("cat note", node="node2", mounts=[mount]))).data == b"kept\n"
    assert await lab.kubectl("get", "pvc", "datasets", "-o", "jsonpath={.spec.accessModes[0]}") == "ReadWriteMany"


async def test_a_volume_waits_for_its_class_binds_on_first_use_and_is_then_tied_to_that_node(lab, sealed):
    name = new_id("local")
    await lab.kubectl("delete", "pvc", "datasets")
    await lab.open(storage_class=name)
    mount = await lab.volume()
    assert "OCEAN_STORAGE_CLASS" in (await lab.runtime.ensure_volume(mount.volume, 1 << 20)).reason

    on_node2 = {"matchExpressions": [{"key": "kubernetes.io/hostname", "operator": "In", "values": ["node2"]}]}
    storage = {"provisioner": "kubernetes.io/no-provisioner", "volumeBindingMode": "WaitForFirstConsumer"}
    disk = {
        "storageClassName": name,
        "capacity": {"storage": "1Gi"},
        "accessModes": ["ReadWriteOnce"],
        "hostPath": {"path": f"/var/lib/{name}", "type": "DirectoryOrCreate"},
        "nodeAffinity": {"required": {"nodeSelectorTerms": [on_node2]}},
    }
    await lab.apply(
        {"apiVersion": "storage.k8s.io/v1", "kind": "StorageClass", "metadata": {"name": name}, **storage},
        {"apiVersion": "v1", "kind": "PersistentVolume", "metadata": {"name": name}, "spec": disk},
    )
    unused = await state_until(lab, mount.volume, lambda state: "first workload" in state.reason)
    assert (unused.bound, unused.node) == (False, None)

    job = await lab.job("ls /dataset; touch /dataset/x 2>/dev/null || echo read-only", node="node2", mounts=[mount])
    assert (await lab.output(job)).data == b"read-only\n"
    await lab.runtime.remove(job)
    assert (await state_until(lab, mount.volume, lambda state: state.bound)).node == "node2"
    assert (await lab.runtime.ask_keeper(mount.volume, files.make_folder, {"path": "kept"}))["kind"] == "folder"

    assert "allowVolumeExpansion" in lab.runtime.objection_to_growing(mount.volume)
    await lab.kubectl("patch", "storageclass", name, "-p", '{"allowVolumeExpansion": true}')
    await asyncio.to_thread(eventually, lambda: not lab.runtime.objection_to_growing(mount.volume))
    await lab.runtime.ensure_volume(mount.volume, 2 << 20)
    assert await lab.kubectl("get", "pvc", "-o", "jsonpath={..spec.resources.requests.storage}") == str(2 << 20)
    await lab.runtime.remove_volume(mount.volume)
    await lab.runtime.remove_volume(mount.volume)
    await lab.kubectl("delete", f"storageclass/{name}", f"pv/{name}")  # waits until the claim is gone
    assert await lab.kubectl("get", "pvc", "-o", "name") == ""


async def test_a_keeper_that_was_removed_comes_back_and_an_idle_one_makes_room(lab, monkeypatch):
    monkeypatch.setattr(keepers, "MAX_KEEPERS", 1)
    first, second = (await lab.volume()).volume, (await lab.volume()).volume
    own = f"ocean.dev/keeper-of={lab.installation}"

    await lab.runtime.ask_keeper(first, files.make_folder, {"path": "kept"})
    await lab.kubectl("delete", "pods", "-l", own, "--now")
    assert (await lab.runtime.ask_keeper(first, files.describe, {"path": "kept"}))["kind"] == "folder"
    await lab.runtime.ask_keeper(second, files.measure, {})

    await lab.kubectl("wait", "--for=delete", "pods", "-l", f"{own},ocean.dev/volume={first}")
    assert second in await lab.kubectl("get", "pods", "-l", own, "-o", "name")


async def test_a_dataset_claim_that_does_not_exist_stops_ocean_from_starting(lab):
    with pytest.raises(RuntimeUnavailable, match="OCEAN_DATASET_CLAIM"):
        await lab.open(dataset_claim="misspelt")
