"""Teaches Numba what a `Views` is: a pointer to a directory, whose attributes are rebuilt on use."""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.typing.templates import AttributeTemplate
from numba.extending import NativeValue, infer_getattr, lower_getattr_generic, models, register_model, unbox
from numba.np.arrayobj import populate_array

from tfaai.native.views import Views

WORD = ir.IntType(64)


class ViewsType(types.Type):
    def __init__(self, name: str, members: dict[str, tuple[int, Any]]) -> None:
        self.members = members
        self._layout = (name, tuple(members.items()))
        super().__init__(name)

    @property
    def key(self) -> Any:
        return self._layout


def type_of(value: Any) -> Any:
    if isinstance(value, Views):
        members = {name: (start, type_of(getattr(value, name))) for name, start in value._starts.items()}
        return ViewsType(type(value).__name__, members)
    if isinstance(value, np.ndarray):
        return types.Array(numba.from_dtype(value.dtype), value.ndim, "C")
    return numba.typeof(value)


class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: ViewsType) -> None:
        super().__init__(manager, kind, WORD.as_pointer())


class _Attributes(AttributeTemplate):  # type: ignore[misc]
    key = ViewsType

    def generic_resolve(self, group: ViewsType, name: str) -> Any:
        return group.members[name][1] if name in group.members else None


def _unbox(group: ViewsType, value: Any, call: Any) -> Any:
    address = call.pyapi.object_getattr_string(value, "address")
    pointer = call.pyapi.long_as_voidptr(address)
    call.pyapi.decref(address)
    return NativeValue(call.builder.bitcast(pointer, WORD.as_pointer()))


def _member(context: Any, builder: Any, group: ViewsType, directory: Any, name: str) -> Any:
    start, kind = group.members[name]

    def word(place: int) -> Any:
        loaded = builder.load(builder.gep(directory, [WORD(start + place)]))
        # The directory cannot change during a call, so the optimiser may lift this out of loops.
        loaded.set_metadata("invariant.load", builder.module.add_metadata([]))
        return loaded

    if isinstance(kind, ViewsType):
        return builder.inttoptr(word(0), WORD.as_pointer())
    if not isinstance(kind, types.Array):
        return context.cast(builder, word(0), types.int64, kind)
    array = context.make_array(kind)(context, builder)
    shape = [word(1 + axis) for axis in range(kind.ndim)]
    strides = [WORD(context.get_abi_sizeof(context.get_data_type(kind.dtype)))]
    for length in reversed(shape[1:]):
        strides.insert(0, builder.mul(strides[0], length))
    populate_array(
        array,
        data=builder.inttoptr(word(0), array.data.type),
        shape=cgutils.pack_array(builder, shape),
        strides=cgutils.pack_array(builder, strides),
        itemsize=strides[-1],
        meminfo=None,
    )
    return array._getvalue()


register_model(ViewsType)(_Model)
infer_getattr(_Attributes)
unbox(ViewsType)(_unbox)
lower_getattr_generic(ViewsType)(_member)
