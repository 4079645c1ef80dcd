"""A function and all that it calls, as numba compiles and caches it. Only this imports numba."""

import dis
import hashlib
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import FunctionType, SimpleNamespace
from typing import Any

import numba
from numba.core import caching, cgutils, codegen, compiler, event
from numba.core.registry import cpu_target
from numba.extending import intrinsic, overload, register_jitable

from ..about import cache_folder
from .records import copy_record

# Our code allocates nothing, so it need not count references; and a division by zero is infinite.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_OUR_PACKAGE = __name__.removesuffix("engine.program")
_KEPT = 32  # the programs last used: those of a few versions, at about half a megabyte each

_loading = threading.Lock()


@dataclass(frozen=True)
class Program:
    entry: Callable[..., Any]
    signature: tuple[Any, ...]
    folder: Path

    @classmethod
    def called_with(cls, entry: Callable[..., Any], arguments: tuple[Any, ...]) -> "Program":
        signature = tuple(map(numba.typeof, arguments))
        name = f"{entry.__name__}-{fingerprint_of(entry, signature)}"
        return cls(entry, signature, _writable_cache() / name)

    @property
    def is_cached(self) -> bool:
        """Whether its files are as they were written. Damaged machine code could do anything."""
        try:
            return self._seal().exists()
        except OSError:
            return False

    def load(self) -> Callable[..., Any]:
        """From the cache, or else by compiling it."""
        with _loading:
            for function in _reached(self.entry):
                _register(function)
            if is_new := not self.is_cached:
                shutil.rmtree(self.folder, ignore_errors=True)
            dispatcher = self._dispatcher()
            with suppress(OSError):  # another process may be tidying too
                os.utime(self.folder)
                if is_new:
                    self._seal().touch()
                    _prune(self.folder.parent)
            return dispatcher

    @contextmanager
    def reporting(self, tell: Callable[[float], object]) -> Iterator[None]:
        """Tell the share of the functions that are compiled, after each."""
        with event.install_listener("numba:compile", _Progress(_reached(self.entry), tell)):
            yield

    def _seal(self) -> Path:
        """An empty file, named after the contents of numba's files."""
        contents = b"".join(path.read_bytes() for path in sorted(self.folder.glob("*.nb[ci]")))
        return self.folder / hashlib.sha256(contents).hexdigest()[:16]

    def _dispatcher(self) -> Callable[..., Any]:
        # The setting is put back, since a program that imports us may use numba itself.
        config: Any = numba.config
        usual, _Locator.folder = config.CACHE_LOCATOR_CLASSES, self.folder
        config.CACHE_LOCATOR_CLASSES = f"{__name__}._Locator"
        try:
            dispatcher = numba.jit(nogil=True, cache=True, **_OPTIONS)(self.entry)
        finally:
            config.CACHE_LOCATOR_CLASSES = usual
        dispatcher.compile(self.signature)
        dispatcher.disable_compile()
        return dispatcher  # type: ignore[no-any-return]


@cache
def _writable_cache() -> Path:
    folder = cache_folder() / "compiled"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return Path(_scratch().name)
    return folder


def _prune(folder: Path) -> None:
    programs = sorted(folder.glob("*-" + "[0-9a-f]" * 16), key=os.path.getmtime)
    for old in programs[:-_KEPT]:
        shutil.rmtree(old, ignore_errors=True)


@cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    """Kept until the process ends."""
    return tempfile.TemporaryDirectory(prefix="boardodds-")


def _globals_of(function: Callable[..., Any]) -> dict[str, Any]:
    names = (step.argval for step in dis.get_instructions(function) if step.opname == "LOAD_GLOBAL")
    return {name: function.__globals__[name] for name in names if name in function.__globals__}


def _reached(entry: Callable[..., Any]) -> list[Callable[..., Any]]:
    """The entry and every function of ours that it calls, however indirectly."""
    found = [entry]
    for function in found:
        for value in _globals_of(function).values():
            is_new = isinstance(value, FunctionType) and value not in (*found, copy_record)
            if is_new and value.__module__.startswith((_OUR_PACKAGE, entry.__module__)):
                found.append(value)
    return found


def fingerprint_of(entry: Callable[..., Any], signature: tuple[Any, ...]) -> str:
    """Changes with anything that goes into the machine code. numba watches only the entry."""
    config: Any = numba.config
    parts: list[object] = [sys.version, numba.__version__, config.BOUNDSCHECK, _OPTIONS, signature]
    parts.append(cpu_target.target_context.codegen().magic_tuple())  # the processor
    for function in _reached(entry):
        code = function.__code__
        parts += [function.__module__, code.co_name, code.co_code, code.co_names, code.co_consts]
        parts += [function.__defaults__, *map(_essence, _globals_of(function).values())]
    parts += [function.__name__ for function in _reached(entry) if _is_inlined(function)]
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _essence(value: Any) -> object:
    """What compiled code depends on in a global: a constant's value, or a named tuple's fields."""
    if isinstance(value, type):
        return getattr(value, "_fields", None), getattr(value, "_field_defaults", None)
    return getattr(value, "__name__", value)


def _is_inlined(function: Callable[..., Any]) -> bool:
    return hasattr(function, "is_inlined")


@cache
def _register(function: Callable[..., Any]) -> None:
    options = {"pipeline_class": _PartCompiler, "forceinline": _is_inlined(function), **_OPTIONS}
    register_jitable(no_cpython_wrapper=True, **options)(function)


class _Part(codegen.JITCodeLibrary):
    """A function that only compiled code calls, kept as LLVM's code for the entry to take in.

    numba would optimise each function with all that it calls, and make machine code of that, only
    to do both again for its caller. Doing them once, for the entry, halves the wait.
    """

    codegen = SimpleNamespace(set_env=lambda name, env: None)  # there is no machine code to tell

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


class _PartCompiler(compiler.Compiler):
    def compile_extra(self, function: Callable[..., Any]) -> Any:
        self.state.library = _Part(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


class _Locator(caching._CacheLocator):
    """Tells numba to cache in the program's folder, whose name already vouches for the code."""

    folder = Path()

    def __init__(self) -> None:
        self._path = str(self.folder)

    @classmethod
    def from_function(cls, py_func: object, py_file: object) -> "_Locator":
        return cls()

    def get_cache_path(self) -> str:
        return self._path

    def get_source_stamp(self) -> int:
        return 0

    def get_disambiguator(self) -> str:
        return "0"


class _Progress(event.Listener):
    def __init__(self, functions: list[Callable[..., Any]], tell: Callable[[float], object]):
        self._waiting, self._count, self._tell = set(functions), len(functions), tell

    def on_start(self, event: Any) -> None:
        pass

    def on_end(self, event: Any) -> None:
        self._waiting.discard(event.data["dispatcher"].py_func)
        self._tell(1 - len(self._waiting) / self._count)


@intrinsic
def _copy_bytes(context: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, records: Any) -> Any:
        size = context.get_constant(numba.intp, target.size)
        cgutils.raw_memcpy(builder, records[0], records[1], size, 1)
        return context.get_dummy_value()

    return (numba.none(target, source), generate) if target == source else None


@overload(copy_record, jit_options=_OPTIONS, strict=False)
def _compiled_copy(target: Any, source: Any) -> Any:
    return lambda target, source: _copy_bytes(target, source)
