"""A sorted list that is as quick to change at its front as at its end."""

from bisect import bisect_left, insort
from collections.abc import Iterator
from operator import itemgetter
from typing import Any, Generic, TypeVar

T = TypeVar("T", bound=str | tuple[Any, ...])

_LARGEST_PAGE = 1000
_last = itemgetter(-1)


class SortedList(Generic[T]):
    """Distinct items, in pages that are never empty. A change shifts the items of one page only."""

    def __init__(self) -> None:
        self._pages: list[list[T]] = []

    def add(self, item: T) -> None:
        if not self._pages:
            self._pages.append([item])
            return
        number = self._page_for(item)
        page = self._pages[number]
        insort(page, item)
        if len(page) > _LARGEST_PAGE:
            half = len(page) // 2
            self._pages[number : number + 1] = page[:half], page[half:]

    def remove(self, item: T) -> None:
        number = self._page_for(item)
        page = self._pages[number]
        del page[bisect_left(page, item)]
        if not page:
            del self._pages[number]

    def below(self, bound: T) -> Iterator[T]:
        """The items that are less than `bound`, descending."""
        if not self._pages:
            return
        for number in range(self._page_for(bound), -1, -1):
            page = self._pages[number]
            for place in reversed(range(bisect_left(page, bound))):
                yield page[place]

    def _page_for(self, item: T) -> int:
        return bisect_left(self._pages, item, hi=len(self._pages) - 1, key=_last)
