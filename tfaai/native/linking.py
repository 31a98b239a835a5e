"""Compiles an entry and all the functions that it calls as one unit.

Left alone, Numba optimises each function, then again inside every caller up the call tree, and makes machine code each
time. Here every function is lowered into the entry's own library, which is optimised and turned into code once.
"""

from collections.abc import Callable
from typing import Any, ClassVar

from llvmlite import binding as llvm
from numba.core import compiler, types
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

from tfaai.native.entry import COMPILED, INLINED

_registered: set[Callable[..., Any]] = set()


class Unit(compiler.Compiler):  # type: ignore[misc]
    """The pipeline of an entry. Numba holds its compiler lock throughout, so there is one at a time."""

    current: ClassVar["Unit | None"] = None

    def compile_extra(self, function: Callable[..., Any]) -> Any:
        for helper in COMPILED - _registered:
            _register(helper)
        self.state.typingctx.refresh()
        self.state.targetctx.refresh()
        library = self.state.library = self.state.targetctx.codegen().create_library(function.__qualname__)
        library.enable_object_caching()
        self._helpers: dict[tuple[Any, ...], Any] = {}
        library._optimize_functions = self._adopt
        library._optimize_final_module = self._optimise
        Unit.current = self
        try:
            return super().compile_extra(function)
        finally:
            Unit.current = None

    def _adopt(self, module: Any) -> None:
        module.data_layout = self.state.library._final_module.data_layout

    def _optimise(self) -> None:
        """One run of LLVM's pipeline. Most loops here are short, so unrolling them only costs time, then and now."""
        library = self.state.library
        for helper in self._helpers.values():  # what nothing outside can call is inlined more readily
            library.get_function(helper.fndesc.mangled_name).linkage = "internal"
        tuning = llvm.create_pipeline_tuning_options(speed_level=3)
        tuning.loop_vectorization, tuning.loop_unrolling = True, False
        passes = llvm.create_pass_builder(library.codegen._tm, tuning)
        passes.getModulePassManager().run(library._final_module, passes)

    def helper(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        if (function, arguments) not in self._helpers:
            state, flags = self.state, self.state.flags.copy()
            flags.no_compile = flags.no_cpython_wrapper = True
            flags.forceinline = function in INLINED
            self._helpers[function, arguments] = compiler.compile_extra(
                state.typingctx, state.targetctx, function, arguments, None, flags, {}, library=state.library
            )
        return self._helpers[function, arguments]


def _register(function: Callable[..., Any]) -> None:
    def generic(_: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        if Unit.current is None or keywords:
            raise TypeError(f"{function.__name__} is called from an Entry, with positional arguments")
        return Unit.current.helper(function, tuple(map(_widened, arguments))).signature

    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        assert Unit.current is not None
        return context.call_internal(
            builder, Unit.current.helper(function, signature.args).fndesc, signature, arguments
        )

    infer_global(function)(type(function.__name__, (AbstractTemplate,), {"generic": generic}))
    lower_builtin(function, types.VarArg(types.Any))(call)
    _registered.add(function)


def _widened(kind: Any) -> Any:
    """All signed whole numbers are passed as int64, so that each function is compiled once."""
    kind = types.unliteral(kind)
    return types.int64 if isinstance(kind, types.Integer) and kind.signed else kind
