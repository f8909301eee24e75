"""Why the keeper cannot do something."""

import errno


class KeeperRefusal(Exception):
    def __init__(self, status: int, code: str, detail: str) -> None:
        super().__init__(detail)
        self.status = status
        self.code = code


def explained(error: OSError, path: str) -> KeeperRefusal:
    match error.errno:
        case errno.ENOENT:
            return KeeperRefusal(
                404, "no_such_file", f'There is nothing at "{path}". List its folder to see what there is.'
            )
        case errno.ELOOP | errno.ENOTDIR:
            detail = f'"{path}" leads through a file or a link. Ocean follows no link: name the real folder.'
            return KeeperRefusal(409, "not_a_folder", detail)
        case errno.EISDIR | errno.ENOTEMPTY:
            return KeeperRefusal(409, "is_a_folder", f'"{path}" is a folder. Name a file in it.')
        case errno.ENOSPC | errno.EDQUOT:
            return KeeperRefusal(
                507, "disk_full", "The Volume's disk is full. Delete some files, or make the Volume larger."
            )
        case _:
            return KeeperRefusal(409, "file_error", f'The disk refuses this for "{path}": {error.strerror}.')
