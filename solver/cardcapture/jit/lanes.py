"""Sixteen 16-bit integers that are worked on at once.

LLVM maps them to whatever vector registers the processor has: one with AVX2, two with SSE2 or NEON.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, Protocol

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LANES = 16
_LANE = ir.IntType(16)
_VECTOR = ir.VectorType(_LANE, LANES)
_INDICES = ir.VectorType(ir.IntType(32), LANES)


class Lanes(Protocol):
    """Operators act lane by lane and wrap; an int stands for itself in every lane. A comparison gives -1 or 0."""

    def __add__(self, other: Lanes | int) -> Lanes: ...
    def __sub__(self, other: Lanes | int) -> Lanes: ...
    def __mul__(self, other: Lanes | int) -> Lanes: ...
    def __and__(self, other: Lanes | int) -> Lanes: ...
    def __or__(self, other: Lanes | int) -> Lanes: ...
    def __xor__(self, other: Lanes | int) -> Lanes: ...
    def __rshift__(self, other: int) -> Lanes: ...
    def __gt__(self, other: Lanes | int) -> Lanes: ...
    def __ge__(self, other: Lanes | int) -> Lanes: ...


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Lanes")


_lanes = _LanesType()
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _as_vector(builder: Any, value: Any) -> Any:
    if value.type == _VECTOR:
        return value
    lane = builder.trunc(value, _LANE) if value.type.width >= _LANE.width else builder.sext(value, _LANE)
    first = builder.insert_element(_VECTOR(ir.Undefined), lane, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, _INDICES([0] * LANES))


def _define(operation: Callable[..., Any], emit: Callable[[Any, Any, Any], Any]) -> None:
    def result_type(left: Any, right: Any) -> Any:
        return _lanes if left == _lanes and (right == _lanes or isinstance(right, types.Integer)) else None

    def lower(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return emit(builder, args[0], _as_vector(builder, args[1]))

    type_callable(operation)(lambda _context: result_type)
    lower_builtin(operation, _LanesType, _LanesType)(lower)
    lower_builtin(operation, _LanesType, types.Integer)(lower)


for _name, _instruction in {
    "add": ir.IRBuilder.add,
    "sub": ir.IRBuilder.sub,
    "mul": ir.IRBuilder.mul,
    "and": ir.IRBuilder.and_,
    "or": ir.IRBuilder.or_,
    "xor": ir.IRBuilder.xor,
    "rshift": ir.IRBuilder.ashr,
}.items():
    _define(getattr(operator, f"__{_name}__"), _instruction)
    _define(getattr(operator, f"__i{_name}__"), _instruction)
_define(operator.gt, lambda builder, left, right: builder.sext(builder.icmp_signed(">", left, right), _VECTOR))
_define(operator.ge, lambda builder, left, right: builder.sext(builder.icmp_signed(">=", left, right), _VECTOR))


def _row_pointer(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [args[1]])


def _lanes_at(_context: Any, array: Any, _row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_row_pointer(context, builder, signature, args), align=2)

    return _lanes(array, types.int64), emit


def _put_lanes(_context: Any, array: Any, _row: Any, _values: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _row_pointer(context, builder, signature, args), align=2)
        return context.get_dummy_value()

    return types.none(array, types.int64, _lanes), emit


def _dot_product(_context: Any, left: Any, right: Any) -> Any:
    """Neighbouring products are added first, which processors do in one instruction. LLVM misses that in a loop."""
    products, sums = ir.VectorType(ir.IntType(32), LANES), ir.VectorType(ir.IntType(32), LANES // 2)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        arrays = [
            context.make_array(kind)(context, builder, arg) for kind, arg in zip(signature.args, args, strict=True)
        ]
        rows = [builder.bitcast(array.data, _VECTOR.as_pointer()) for array in arrays]
        total = cgutils.alloca_once_value(builder, sums(None))
        with cgutils.for_range(builder, builder.udiv(arrays[0].nitems, arrays[0].nitems.type(LANES))) as loop:
            factors = (builder.sext(builder.load(builder.gep(row, [loop.index]), align=2), products) for row in rows)
            product = builder.mul(*factors)
            halves = (builder.shuffle_vector(product, product, sums(list(range(odd, LANES, 2)))) for odd in (0, 1))
            builder.store(builder.add(builder.load(total), builder.add(*halves)), total)
        kind = ir.FunctionType(sums.element, [sums])
        reduce = cgutils.get_or_insert_function(builder.module, kind, f"llvm.vector.reduce.add.v{sums.count}i32")
        return builder.sext(builder.call(reduce, [builder.load(total)]), ir.IntType(64))

    return types.int64(left, right), emit


def _unary(result: Any, argument: Any, emit: Callable[[Any, Any], Any]) -> Any:
    def typed(_context: Any, _value: Any) -> Any:
        return result(argument), lambda _context, builder, _signature, args: emit(builder, args[0])

    return intrinsic(typed)


def _pick(comparison: str) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        left, right = args[0], _as_vector(builder, args[1])
        return builder.select(builder.icmp_signed(comparison, left, right), left, right)

    return intrinsic(lambda _context, _left, right: (_lanes(_lanes, right), emit))


def _sign_bits(builder: Any, vector: Any) -> Any:
    signs = builder.icmp_signed("<", vector, _VECTOR([0] * LANES))
    return builder.zext(builder.bitcast(signs, ir.IntType(LANES)), ir.IntType(64))


def _reduction(operation: str) -> Any:
    def emit(builder: Any, vector: Any) -> Any:
        kind = ir.FunctionType(_LANE, [_VECTOR])
        reduce = cgutils.get_or_insert_function(builder.module, kind, f"llvm.vector.reduce.{operation}.v{LANES}i16")
        return builder.sext(builder.call(reduce, [vector]), ir.IntType(64))

    return _unary(types.int64, _lanes, emit)


def _mirrored(builder: Any, vector: Any) -> Any:
    return builder.shuffle_vector(vector, vector, _INDICES(list(reversed(range(LANES)))))


#: The n-th run of sixteen in a contiguous int16 array.
lanes_at: Callable[[Any, int], Lanes] = intrinsic(_lanes_at)
put_lanes: Callable[[Any, int, Lanes], None] = intrinsic(_put_lanes)
#: Of two contiguous int16 arrays whose length is a multiple of sixteen. It wraps at 32 bits.
dot_product: Callable[[Any, Any], int] = intrinsic(_dot_product)
in_all_lanes: Callable[[int], Lanes] = _unary(_lanes, types.int64, _as_vector)
#: Bit n is set if lane n is negative, as it is where a comparison holds.
true_lanes: Callable[[Lanes], int] = _unary(types.int64, _lanes, _sign_bits)
largest_lane: Callable[[Lanes], int] = _reduction("smax")
lane_sum: Callable[[Lanes], int] = _reduction("add")
#: Lane n takes the value of lane 15 - n.
mirrored: Callable[[Lanes], Lanes] = _unary(_lanes, _lanes, _mirrored)
lane_max: Callable[[Lanes, Lanes | int], Lanes] = _pick(">")
lane_min: Callable[[Lanes, Lanes | int], Lanes] = _pick("<")
