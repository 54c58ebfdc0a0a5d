"""`kernelwatch catalogue`: what can be measured with no manifest."""

from kernelwatch_cli.options import AsJson


def catalogue(as_json: AsJson = False) -> None:
    """List the built-in suites, operations and kernels."""
    from rich.console import Console
    from rich.table import Table

    from kernelwatch.wire.params import describe_params
    from kernelwatch_kernels.catalogue import describe

    found = describe()
    if as_json:
        print(found.model_dump_json(indent=2))
        return
    console = Console(highlight=False, markup=False)
    suites = Table("suite", "question", box=None, pad_edge=False)
    for suite in found.suites:
        suites.add_row(suite.name, suite.question)
    console.print(suites)
    for operation in found.operations:
        console.print(f"\n{operation.name}({', '.join(operation.dimensions)})", style="bold")
        console.print(f"{operation.summary}\nby default {describe_params(operation.defaults)}")
        kernels = Table("kernel", "on", "dtypes", "", box=None, pad_edge=False)
        for kernel in operation.kernels:
            summary = f"Baseline. {kernel.summary}" if kernel.baseline else kernel.summary
            kernels.add_row(kernel.name, kernel.backend.upper(), " ".join(kernel.dtypes), summary)
        console.print(kernels)
