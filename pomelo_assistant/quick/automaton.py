"""Templates joined into one deterministic automaton, with equal states shared.

The cost of matching then depends on the sentence, and not on how many templates there are.
"""

from collections.abc import Iterator, Mapping, Sequence

from pomelo_assistant.i18n import _
from pomelo_assistant.quick.template import Either, Item, Mistake, Rule

END = ""  # the edge that marks where a template may stop
MOST_STATES = 500_000

Edges = dict[str, int]


class Builder:
    """A state is a number, and is made after every state that it leads to."""

    def __init__(self, rules: Mapping[str, Sequence[Either]]) -> None:
        self.rules = rules
        self.states: list[Edges] = [{}]
        self._numbers: dict[frozenset[tuple[str, int]], int] = {}
        self._unions: dict[frozenset[int], int] = {}
        self._expanded: dict[tuple[str, int], int] = {}
        self.end = self._state({END: 0})

    def before(self, item: Item, then: int) -> int:
        """The state that reads `item` and goes on as `then`."""
        if isinstance(item, str):
            return self._state({item: then})
        if isinstance(item, Rule):
            return self._rule(item.name, then)
        starts = []
        for option in item.options:
            state = then
            for part in reversed(option):
                state = self.before(part, state)
            starts.append(state)
        return self.union(starts)

    def union(self, states: Sequence[int]) -> int:
        members = frozenset(states)
        if len(members) == 1:
            return states[0]
        if members not in self._unions:
            edges: Edges = {}
            shared: dict[str, list[int]] = {}
            for member in members:
                own = self.states[member]
                for label in own.keys() & edges.keys():
                    shared.setdefault(label, [edges[label]]).append(own[label])
                edges |= own
            for label, targets in shared.items():
                edges[label] = self.union(targets)
            self._unions[members] = self._state(edges)
        return self._unions[members]

    def reachable(self, start: int) -> list[Edges]:
        """The states that `start` leads to, numbered afresh with it as 0."""
        numbers, order = {start: 0}, [start]
        for state in order:
            for target in self.states[state].values():
                if target not in numbers:
                    numbers[target] = len(order)
                    order.append(target)
        return [{label: numbers[to] for label, to in self.states[old].items()} for old in order]

    def phrases(self, items: Sequence[Item]) -> list[tuple[str, ...]]:
        """Every way to say any of `items`."""
        return list(self._paths(self.union([self.before(item, self.end) for item in items])))

    def _paths(self, state: int) -> Iterator[tuple[str, ...]]:
        for label, target in self.states[state].items():
            if label == END:
                yield ()
            else:
                yield from ((label, *rest) for rest in self._paths(target))

    def _rule(self, name: str, then: int) -> int:
        if name not in self.rules:
            raise Mistake(_("there is no rule <{name}>").format(name=name))
        if (name, then) not in self._expanded:
            starts = [self.before(definition, then) for definition in self.rules[name]]
            self._expanded[name, then] = self.union(starts)
        return self._expanded[name, then]

    def _state(self, edges: Edges) -> int:
        number = self._numbers.setdefault(frozenset(edges.items()), len(self.states))
        if number == len(self.states):
            if number > MOST_STATES:
                raise Mistake(_("it is too complicated"))
            self.states.append(edges)
        return number
