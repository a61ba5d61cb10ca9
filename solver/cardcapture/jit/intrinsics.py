"""What numba lacks: bit counts, prefetching, atomics, and choosing a module by type at compile time."""

from collections.abc import Callable
from types import ModuleType
from typing import Any, cast

from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.extending import intrinsic


def _on_word(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_context: Any, _word: Any) -> Any:
        return types.int64(types.int64), lambda _context, builder, _signature, args: emit(builder, args[0])

    function: Callable[[int], int] = intrinsic(typed)
    return function


_ZERO_IS_DEFINED = ir.Constant(ir.IntType(1), 0)

popcount = _on_word(lambda builder, word: builder.ctpop(word))
#: The index of the lowest set bit; 64 for 0.
lowest_bit = _on_word(lambda builder, word: builder.cttz(word, _ZERO_IS_DEFINED))
#: The index of the highest set bit; -1 for 0.
highest_bit = _on_word(lambda builder, word: builder.sub(word.type(63), builder.ctlz(word, _ZERO_IS_DEFINED)))


def _shift_right(_context: Any, _word: Any, _places: Any) -> Any:
    return types.int64(types.int64, types.int64), lambda _context, builder, _signature, args: builder.lshr(*args)


#: ``>>`` that brings in zeros, so that a signed word can do unsigned arithmetic.
shift_right: Callable[[int, int], int] = intrinsic(_shift_right)


def _on_element(emit: Callable[[Any, Any, Any], Any]) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, args[0]).data
        return emit(builder, builder.gep(data, [args[1]]), args[2])

    return intrinsic(lambda _context, array, _index, _word: (types.int64(array, types.int64, types.int64), lower))


def _prefetch(_context: Any, array: Any, _index: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, args[0]).data
        address = builder.bitcast(builder.gep(data, [args[1]]), cgutils.voidptr_t)
        option = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, option, option, option])
        for_reading, keep_near, is_data = option(0), option(3), option(1)
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, for_reading, keep_near, is_data])
        return context.get_dummy_value()

    return types.none(array, types.int64), lower


def _store_releasing(builder: Any, address: Any, word: Any) -> Any:
    builder.store_atomic(word, address, "release", 8)
    return word


prefetch: Callable[[Any, int], None] = intrinsic(_prefetch)
#: Puts a word at an index and returns the one that was there. Later reads cannot overtake it.
exchange: Callable[[Any, int, int], int] = _on_element(
    lambda builder, address, word: builder.atomic_rmw("xchg", address, word, "acquire")
)
#: Puts a word at an index once every earlier read and write is done.
publish: Callable[[Any, int, int], int] = _on_element(_store_releasing)


def module_by_record(modules: dict[Any, ModuleType]) -> Callable[[Any], Any]:
    """Returns a function from a record to the module for its dtype. It costs nothing when the kernel runs."""

    def typed(_context: Any, record: Any) -> Any:
        module = next(module for dtype, module in modules.items() if from_dtype(dtype) == record)
        return types.Module(module)(record), lambda context, *_: context.get_dummy_value()

    choose = intrinsic(typed)
    choose.modules = tuple(modules.values())  # for the compile cache's key
    return cast(Callable[[Any], Any], choose)
