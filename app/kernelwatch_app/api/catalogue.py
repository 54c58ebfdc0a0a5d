from kernelwatch.wire.catalogue import Catalogue
from kernelwatch_app.api.plumbing.roles import Reader
from kernelwatch_app.api.plumbing.router import Router
from kernelwatch_kernels.catalogue import describe

router = Router("catalogue")


@router.get("/catalogue")
def get_catalogue(_: Reader) -> Catalogue:
    """The operations, kernels and suites that a job can name."""
    return describe()
