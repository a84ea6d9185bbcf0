"""Arrays whose references Numba does not count, by its interface for extensions."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


@intrinsic  # type: ignore[untyped-decorator]
def borrowed(_: Any, arrays: Any) -> Any:
    """In a kernel: the same arrays, in any nest of tuples, but with no count of references.

    Numba counts a reference whenever an array is passed on. That would be much of a kernel's work,
    and threads would contend for the counts. The arrays must be arguments from Python, which keeps
    them alive, and the kernel must not return them.
    """

    def stripped(context: Any, builder: Any, kind: Any, value: Any) -> Any:
        if isinstance(kind, types.Array):
            array = cgutils.create_struct_proxy(kind)(context, builder, value)
            array.meminfo = cgutils.get_null_value(array.meminfo.type)
            return array._getvalue()
        if isinstance(kind, types.BaseTuple):
            for place, item_kind in enumerate(kind):
                item = stripped(context, builder, item_kind, builder.extract_value(value, place))
                value = builder.insert_value(value, item, place)
        return value

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return stripped(context, builder, arrays, arguments[0])

    return arrays(arrays), generate
