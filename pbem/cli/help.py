"""Write the examples that end each command's help."""


def examples(*lines: str) -> str:
    """Return an epilog of whole command lines, which click does not wrap. A test parses each of them."""
    return "\b\nExamples:\n" + "\n".join(f"  {line}" for line in lines)
