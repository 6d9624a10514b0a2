"""Two ways to leave the single process with nowhere to write."""

import errno
import os
import resource
import subprocess
import threading
from contextlib import contextmanager


class SmallDisk:
    name = "a tmpfs, filled to the last block"

    def __init__(self, folder):
        self.ballast = folder / "ballast"

    @contextmanager
    def full(self, pid):
        over = threading.Event()

        def keep_full():
            # SQLite gives its journal's blocks back after each transaction.
            while not over.wait(0.01):
                _fill(file)

        with self.ballast.open("wb", buffering=0) as file:
            _fill(file)
            filler = threading.Thread(target=keep_full)
            filler.start()
            try:
                yield
            finally:
                over.set()
                filler.join()
                self.ballast.unlink()


class FileSizeLimit:
    def __init__(self, why):
        self.name = f"RLIMIT_FSIZE of 0, because {why}"

    @contextmanager
    def full(self, pid):
        usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, usual[1]))
        yield
        resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)


@contextmanager
def disk_at(folder, *, may_mount):
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=128m", "soigneur-soak", folder]
    if not may_mount or os.geteuid() != 0:
        yield FileSizeLimit("only root can mount" if may_mount else "of --no-mount")
    elif subprocess.run(mount).returncode:
        yield FileSizeLimit("mount was refused")
    else:
        try:
            yield SmallDisk(folder)
        finally:
            # Lazily, because this process still has the database open.
            subprocess.run(["umount", "--lazy", folder], check=True)


def _fill(file):
    try:
        while True:
            file.write(bytes(65536))
    except OSError as problem:
        if problem.errno != errno.ENOSPC:
            raise
