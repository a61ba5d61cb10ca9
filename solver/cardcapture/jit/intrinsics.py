"""Single machine instructions that numba does not offer. Each exists, or is emulated by LLVM, on every processor."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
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
