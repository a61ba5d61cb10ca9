"""From numba's IR to a WebAssembly module.

LLVM's object file is already a valid module, with every address filled in, so no linker is needed.
"""

from collections.abc import Iterator, Mapping
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.np.arrayobj import populate_array

from cardcapture.jit import kernel
from cardcapture.jit.pipeline import KernelCompiler
from cardcapture.jit.wasm.binary import standalone_module

_TRIPLE = "wasm32-unknown-unknown"
# Every browser that has SIMD has the others too.
_FEATURES = "+simd128,+bulk-memory,+bulk-memory-opt,+sign-ext,+nontrapping-fptoint,+mutable-globals"
_DOUBLE = ir.DoubleType()

llvm.initialize_all_targets()
llvm.initialize_all_asmprinters()
_machine = llvm.Target.from_triple(_TRIPLE).create_target_machine("mvp", _FEATURES, opt=3, codemodel="default")


class _PortableLibrary(KernelCompiler.library_class):  # type: ignore[misc, valid-type]
    """Keeps a kernel's IR as numba wrote it. Any pass of numba's would build in this machine's size of a pointer."""

    def add_llvm_module(self, module: Any) -> None:
        self._final_module.link_in(module)

    def finalize(self) -> None:
        self._finalized = True


def optimised(exports: Mapping[str, tuple[Any, tuple[Any, ...]]]) -> bytes:
    """`exports` gives an entry and the types of its arguments for each name. The answer is LLVM's bitcode.

    This changes how kernels compile, so it must run in a process of its own.
    """
    KernelCompiler.library_class = _PortableLibrary
    wrappers, libraries = ir.Module(), dict[Any, None]()
    for name, (entry, kinds) in exports.items():
        dispatcher: Any = kernel(entry.__wrapped__)
        dispatcher.compile(kinds)
        _add_wrapper(wrappers, name, dispatcher.overloads[kinds])
        _gather(dispatcher.overloads[kinds].library, libraries)
    module = _retargeted(str(wrappers))
    for library in libraries:
        module.link_in(_retargeted(library.get_llvm_str()))

    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name not in exports:
            symbol.linkage = "internal"
    passes = llvm.create_pass_builder(_machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    return bytes(module.as_bitcode())


def linked(parts: list[bytes]) -> bytes:
    """The WebAssembly module that holds these answers of `optimised`."""
    context = llvm.create_context()  # numba may be using the global one on another thread
    module, *others = (llvm.parse_bitcode(part, context) for part in parts)
    for other in others:
        module.link_in(other)
    merging = llvm.create_new_module_pass_manager()  # each part has brought its own copy of the tables that they share
    merging.add_constant_merge_pass()
    merging.run(module, llvm.create_pass_builder(_machine, llvm.create_pipeline_tuning_options()))
    return standalone_module(bytes(_machine.emit_object(module)))


def _gather(library: Any, found: dict[Any, None]) -> None:
    """Adds a kernel's library and all that it calls. numba's own libraries already hold what they call."""
    if library not in found:
        found[library] = None
        for callee in library._linking_libraries if isinstance(library, _PortableLibrary) else ():
            _gather(callee, found)


def _retargeted(text: str) -> Any:
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = _TRIPLE, str(_machine.target_data)
    return module


def _add_wrapper(module: Any, name: str, compiled: Any) -> None:
    """A function of doubles that calls the entry."""
    context, signature = compiled.target_context, compiled.signature
    wrapper = ir.Function(module, ir.FunctionType(_DOUBLE, [_DOUBLE] * sum(map(_width, signature.args))), name)
    set.add(wrapper.attributes, f'"wasm-export-name"="{name}"')  # llvmlite's own `add` knows only numba's attributes
    builder, given = ir.IRBuilder(wrapper.append_basic_block()), iter(wrapper.args)
    arguments = [_argument(context, builder, kind, given) for kind in signature.args]
    callee = context.declare_function(module, compiled.fndesc)
    status, result = context.call_conv.call_function(builder, callee, signature.return_type, signature.args, arguments)
    with cgutils.if_unlikely(builder, status.is_error):
        builder.call(module.declare_intrinsic("llvm.trap", fnty=ir.FunctionType(ir.VoidType(), [])), [])
    is_void = signature.return_type == types.none
    builder.ret(_DOUBLE(0) if is_void else context.cast(builder, result, signature.return_type, types.float64))


def _width(kind: Any) -> int:
    """How many doubles stand for an argument."""
    if isinstance(kind, types.BaseTuple):
        return sum(map(_width, kind))
    return 1 + kind.ndim if isinstance(kind, types.Array) else 1


def _argument(context: Any, builder: Any, kind: Any, given: Iterator[Any]) -> Any:
    if isinstance(kind, types.BaseTuple):
        return context.make_tuple(builder, kind, [_argument(context, builder, part, given) for part in kind])
    if kind == types.boolean:
        return builder.fcmp_ordered("!=", next(given), _DOUBLE(0))
    if not isinstance(kind, types.Array):
        return context.cast(builder, next(given), types.float64, kind)
    array = context.make_array(kind)(context, builder)
    address, *shape = (_argument(context, builder, types.intp, given) for _ in range(_width(kind)))
    strides = [context.get_constant(types.intp, context.get_abi_sizeof(context.get_data_type(kind.dtype)))]
    for size in shape[:0:-1]:
        strides.insert(0, builder.mul(strides[0], size))
    populate_array(array, builder.inttoptr(address, array.data.type), shape, strides, strides[-1], meminfo=None)
    return array._getvalue()
