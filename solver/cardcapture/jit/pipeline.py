"""How our compiler pipeline differs from numba's: integers wrap, and work that kernels do not need is left out."""

from typing import Any

from numba.core import typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import CompilerBase
from numba.core.compiler_machinery import PassManager

# numba's other passes serve closures, `with` blocks, array expressions and the like, which kernels do not use.
_PASSES = (
    untyped_passes.TranslateByteCode,
    untyped_passes.FixupArgs,
    untyped_passes.IRProcessing,
    untyped_passes.GenericRewrites,
    untyped_passes.ReconstructSSA,
    typed_passes.NopythonTypeInference,
    typed_passes.PreLowerStripPhis,
    typed_passes.IRLegalization,
    typed_passes.NativeLowering,
    typed_passes.NoPythonBackend,
)


class _WrappingLibrary(JITCodeLibrary):  # type: ignore[misc]
    """numba tells LLVM that signed arithmetic never overflows, and shuffles and hashes rely on its doing just that."""

    def add_ir_module(self, ir_module: Any) -> None:
        for block in (block for function in ir_module.functions for block in function.blocks):
            for instruction in block.instructions:
                if "nsw" in instruction.flags:
                    instruction.flags.remove("nsw")
        super().add_ir_module(ir_module)

    def _optimize_final_module(self) -> None:
        """numba optimises twice, for the sake of reference counts. `NUMBA_OPT` is for the user's own code."""
        passes, builder = self._codegen._module_pass_manager(opt=3)
        passes.run(self._final_module, builder)


class _LinkOnlyLibrary(_WrappingLibrary):
    """A kernel runs only as part of an entry, so optimising and emitting it by itself would be wasted."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True

    @property
    def codegen(self) -> Any:
        return self

    def set_env(self, *_: object) -> None:
        """Stands in for the code generator's, which would write to a symbol that was never emitted."""


class EntryCompiler(CompilerBase):  # type: ignore[misc]
    library_class = _WrappingLibrary

    def define_pipelines(self) -> Any:
        self.state.library = self.library_class(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
        self.state.library.enable_object_caching()
        pipeline = PassManager("kernel")
        for step in _PASSES:
            pipeline.add_pass(step)
        pipeline.finalize()
        return [pipeline]


class KernelCompiler(EntryCompiler):
    library_class = _LinkOnlyLibrary
