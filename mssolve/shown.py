"""How a board shows itself at a prompt, in a notebook, and to NumPy."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.typing import DTypeLike, NDArray


def outline(rows: int, cols: int, mines: int | None) -> str:
    """As in "16x30/99"."""
    return f"{rows}x{cols}/{'?' if mines is None else mines}"


class Drawn:
    __slots__ = ()

    def _repr_svg_(self) -> str:
        # The one import that goes up the layers. Only a notebook makes this call.
        from mssolve.render.boards import notebook_svg

        return notebook_svg(self)


class Shown(Drawn):
    """`numpy.asarray` takes one of these, or a list of them."""

    __slots__ = ()

    def to_array(self) -> "NDArray[Any]":
        raise NotImplementedError

    def __array__(
        self, dtype: "DTypeLike | None" = None, copy: bool | None = None
    ) -> "NDArray[Any]":
        if copy is False:
            raise ValueError(f"a {type(self).__name__} cannot be an array without a copy")
        return self.to_array() if dtype is None else self.to_array().astype(dtype)
