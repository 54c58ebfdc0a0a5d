"""Small projects on disk, written from texts."""

from tests.support.measuring import measured


def write_project(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def results_by_name(*arguments, **options):
    """By `operation/kernel`, with `/pass` after it where there is one."""
    results = measured(*arguments, **options).results
    return {
        "/".join(filter(None, (each.operation, each.kernel, each.params.get("pass")))): each
        for each in results
    }


def kinds(result):
    return {finding.kind for finding in result.findings}
