"""A program with a build. It reports its own figure, so that other tests' load cannot move it."""

MANIFEST = """
[[program]]
name = "solve"
build = "sh build.sh"
command = "sh solve.sh"
results = "out.csv"
repeats = 1
"""
HEAD = "echo kernel,value,unit > out.csv\n"


def body(milliseconds, note):
    """The build puts `HEAD` before it, to make solve.sh."""
    return f"# {note}\necho sweep,{milliseconds},ms >> out.csv\n"
