"""Which code may share a Python with other students' code.

Only a new Python is sure to be untouched, but a start takes far longer than a check. Code that does nothing but
arithmetic cannot leave a trace, so it may share. Whatever is not listed here costs time, and never a mark.
"""

import ast
import builtins

import numpy as np

_LONGEST = 20_000  # characters
_MODULES = {"math", "numpy", "numpy.linalg", "numpy.random", "random", "statistics"}  # each run is seeded afresh
_BUILTINS = """abs all any bool dict divmod enumerate filter float int isinstance iter len list map max min next pow
    print range repr reversed round set slice sorted str sum tuple zip ValueError __name__"""
_ATTRIBUTES = """RandomState T abs all allclose any append arange argmax argmin argsort array array_split asarray
    astype atleast_1d atleast_2d average c_ choice clip column_stack concatenate copy count cumsum default_rng diff
    dist dot dtype e einsum empty empty_like eps extend eye finfo flatten float32 float64 fmean format fsum full
    full_like hstack index inf inner insert isclose item items join keys linalg linspace max mean median min nan
    nan_to_num ndarray ndim newaxis norm normal ones ones_like outer permutation pi pop prod pstdev r_ rand randint
    randn random ravel repeat reshape round sample seed shape shuffle size sort split squeeze stack std sum take tile
    tolist transpose uniform values var vstack where zeros zeros_like"""
_FORBIDDEN_NAMES = {*vars(builtins), "exit", "quit", "help"} - set(_BUILTINS.split())
_HARMLESS = {*_ATTRIBUTES.split(), *(name for name, value in vars(np).items() if isinstance(value, np.ufunc))}
# These run code later, as a forgotten generator's `finally` does, or read an attribute without a dot.
_INDIRECT = (ast.ClassDef, ast.Try, ast.TryStar, ast.With, ast.AsyncFunctionDef, ast.Match)


def may_share(code: str) -> bool:
    if len(code) > _LONGEST:
        return False
    try:
        return all(map(_is_harmless, ast.walk(ast.parse(code))))
    except SyntaxError:
        return True  # none of it will run
    except (ValueError, RecursionError, MemoryError):
        return False


def _is_harmless(node: ast.AST) -> bool:
    match node:
        case ast.Attribute(attr=name, ctx=use):
            return name in _HARMLESS and isinstance(use, ast.Load)
        case ast.Name(id=name, ctx=ast.Load()):
            return name not in _FORBIDDEN_NAMES and (name == "__name__" or not name.startswith("__"))
        case ast.Import(names=names):
            return all(one.name in _MODULES for one in names)
        case ast.ImportFrom(module=module, names=names, level=level):
            return not level and module in _MODULES and all(one.name in _HARMLESS for one in names)
    return not isinstance(node, _INDIRECT)
