from kernelwatch.wire.catalogue import Catalogue
from kernelwatch_app.access.roles import Reader
from kernelwatch_app.foundation.routing import feature_router
from kernelwatch_kernels.catalogue import describe

router = feature_router("catalogue")


@router.get("/catalogue")
def get_catalogue(_: Reader) -> Catalogue:
    """The operations, kernels and suites that a job can name."""
    return describe()
