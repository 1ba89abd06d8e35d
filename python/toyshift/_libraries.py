"""The optional libraries that open files, and their errors."""

import importlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


def optional(module: str, package: str, purpose: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        message = f"reading {purpose} needs {package}: pip install {package.lower()}"
        raise ImportError(message, name=module) from error


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """The libraries raise all kinds of errors for a damaged file. These become ValueError."""
    try:
        yield
    except (ImportError, MemoryError, Warning):
        raise
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from error
    except Exception as error:
        raise ValueError(f"{name}: this file cannot be read: {error}") from error


def load_yaml(text: bytes) -> Any:
    """Plain data only. A repeated key is refused, where PyYAML would keep its last value."""
    yaml = optional("yaml", "PyYAML", "YAML")

    def construct_mapping(loader: Any, node: Any) -> Any:
        seen = set()
        for key, _ in node.value:
            if key.value in seen:
                raise ValueError(f"line {key.start_mark.line + 1} repeats the key {key.value}")
            seen.add(key.value)
        return loader.construct_mapping(node, deep=True)

    # libyaml parses several times faster. The composer stays PyYAML's own, since the one in C
    # overflows the stack on deeply nested lists.
    bases = (yaml.composer.Composer, yaml.CSafeLoader) if yaml.__with_libyaml__ else ()
    start = {"__init__": yaml.CSafeLoader.__init__, "anchors": {}} if bases else {}
    loader: Any = type("Loader", bases or (yaml.SafeLoader,), start)
    loader.add_constructor("tag:yaml.org,2002:map", construct_mapping)
    # Files that Python wrote often tag their cells as tuples.
    loader.add_constructor("tag:yaml.org,2002:python/tuple", loader.construct_sequence)
    return yaml.load(text, loader)


def field(mapping: Any, key: str, owner: str) -> Any:
    if not isinstance(mapping, dict) or key not in mapping:
        raise ValueError(f"{owner} has no {key}")
    return mapping[key]
