import subprocess
import tarfile


def npm_package(name, folder):
    """Fetch a package's archive into an empty folder, with its files beside it in package/."""
    subprocess.run(["npm", "pack", name], cwd=folder, check=True, capture_output=True)
    (archive,) = folder.glob("*.tgz")
    with tarfile.open(archive) as tar:
        for member in tar:
            if member.isfile():
                (path := folder / member.name).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(tar.extractfile(member).read())
    return archive
