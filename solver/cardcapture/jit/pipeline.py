"""Two changes to what numba hands to LLVM: integers wrap, and only entries become machine code."""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _WrappingLibrary(JITCodeLibrary):  # type: ignore[misc]
    """numba tells LLVM that signed arithmetic never overflows, and shuffles and hashes rely on its doing just that."""

    def add_ir_module(self, ir_module: Any) -> None:
        for block in (block for function in ir_module.functions for block in function.blocks):
            for instruction in block.instructions:
                if "nsw" in instruction.flags:
                    instruction.flags.remove("nsw")
        super().add_ir_module(ir_module)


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


class EntryCompiler(Compiler):  # type: ignore[misc]
    library_class = _WrappingLibrary

    def define_pipelines(self) -> Any:
        self.state.library = self.library_class(self.state.targetctx.codegen(), self.state.func_id.func_qualname)
        self.state.library.enable_object_caching()
        return super().define_pipelines()


class KernelCompiler(EntryCompiler):
    library_class = _LinkOnlyLibrary
