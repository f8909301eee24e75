"""The system call filter that lets dropbear run in a user namespace, where `setgroups` is always refused."""

import platform
import struct

# The kernel's AUDIT_ARCH constant, and the number of `setgroups` there.
_MACHINES = {
    "x86_64": (0xC000003E, 116),
    "aarch64": (0xC00000B7, 159),
    "ppc64le": (0xC0000015, 81),
    "riscv64": (0xC00000F3, 159),
}
_LOAD, _JUMP_IF_EQUAL, _RETURN = 0x20, 0x15, 0x06
_NUMBER, _ARCHITECTURE = 0, 4
_SUCCEED_WITHOUT_CALLING, _ALLOW = 0x00050000, 0x7FFF0000


def pretend_setgroups_works() -> bytes | None:
    if platform.machine() not in _MACHINES:
        return None
    architecture, setgroups = _MACHINES[platform.machine()]
    program = [
        (_LOAD, 0, 0, _ARCHITECTURE),
        (_JUMP_IF_EQUAL, 0, 3, architecture),
        (_LOAD, 0, 0, _NUMBER),
        (_JUMP_IF_EQUAL, 0, 1, setgroups),
        (_RETURN, 0, 0, _SUCCEED_WITHOUT_CALLING),
        (_RETURN, 0, 0, _ALLOW),
    ]
    return b"".join(struct.pack("HBBI", *instruction) for instruction in program)
