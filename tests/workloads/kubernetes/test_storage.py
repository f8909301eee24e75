"""Which storage is shared, and which node a Volume is tied to."""

import pytest

from ocean_workloads.runtimes.kubernetes.storage import Pvc, StorageClass, volume_state


@pytest.mark.parametrize(
    ("provisioner", "said", "shared"),
    [
        ("nfs.csi.k8s.io", None, True),
        ("rook-ceph.cephfs.csi.ceph.com", None, True),
        ("rook-ceph.rbd.csi.ceph.com", None, False),
        ("rancher.io/local-path", None, False),
        ("unheard.of", None, False),
        ("unheard.of", "ReadWriteMany", True),
        ("nfs.csi.k8s.io", "ReadWriteOnce", False),
    ],
)
def test_storage_is_shared_when_its_provisioner_is_known_to_be_or_an_admin_says_so(provisioner, said, shared):
    metadata = {"name": "a", "annotations": {"ocean.dev/access-mode": said} if said else {}}
    assert StorageClass.parse({"metadata": metadata, "provisioner": provisioner}).shared == shared


TIES = {
    "shared": (True, "Bound", "a", None, "a", None),
    "never used": (False, "Pending", None, None, None, None),
    "its first pod is on its way": (False, "Pending", None, None, "a", "a"),
    "being provisioned": (False, "Pending", "a", None, "b", "a"),
    "a node's own disk": (False, "Bound", None, ["a"], "b", "a"),
    "a disk whose node is gone": (False, "Bound", "a", [], None, "a"),
    "a network disk at rest": (False, "Bound", "a", None, None, None),
    "a network disk in use": (False, "Bound", "a", None, "b", "b"),
    "a zonal disk in use": (False, "Bound", "a", ["a", "b"], "b", "b"),
    "a zonal disk whose first node is gone": (False, "Bound", "a", ["b", "c"], None, "b"),
}


@pytest.mark.parametrize(("shared", "phase", "selected", "reaching", "in_use_on", "node"), TIES.values(), ids=TIES)
def test_a_volume_names_the_only_node_that_can_mount_it(shared, phase, selected, reaching, in_use_on, node):
    claim = Pvc("claim", "test", "vol-1", "class", shared, phase, None, selected)
    state = volume_state(claim, None, reaching, in_use_on)
    assert (state.bound, state.node) == (phase == "Bound", node)
