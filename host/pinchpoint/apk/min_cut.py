"""Splits nodes into a low and a high side at the least cost, by Dinic's maximum flow."""


class Cut:
    def __init__(self, leanings: list[int]) -> None:
        """A node's leaning is what it costs to put it low, or if negative, to put it high."""
        self._leanings = list(leanings)
        self._edges: list[list[int]] = [[] for _ in leanings]
        # An edge and its reverse are neighbours in these.
        self._heads: list[int] = []
        self._room: list[int] = []

    def tie(self, one: int, other: int, cost: int, reverse_cost: int) -> None:
        """`cost` is paid if `one` is low and `other` high."""
        self._edges[one].append(len(self._heads))
        self._edges[other].append(len(self._heads) + 1)
        self._heads += (other, one)
        self._room += (cost, reverse_cost)

    def high_side(self) -> list[bool]:
        """A node that costs the same on both sides is low."""
        leanings = self._leanings
        while True:
            distances = self._distances_to_high()
            sources = [n for n, each in enumerate(leanings) if each < 0 and distances[n] > 0]
            if not sources:
                return [each >= 0 for each in distances]
            untried = [0] * len(leanings)
            for source in sources:
                while leanings[source] < 0 and self._push(source, distances, untried):
                    pass

    def _distances_to_high(self) -> list[int]:
        heads, room = self._heads, self._room
        distances = [0 if each > 0 else -1 for each in self._leanings]
        queue = [node for node, each in enumerate(distances) if not each]
        for node in queue:
            further = distances[node] + 1
            for edge in self._edges[node]:
                if distances[before := heads[edge]] < 0 and room[edge ^ 1]:
                    distances[before] = further
                    queue.append(before)
        return distances

    def _push(self, source: int, distances: list[int], untried: list[int]) -> bool:
        """Sends what it can down one shortest path. False if there is none left."""
        heads, room, leanings = self._heads, self._room, self._leanings
        path: list[int] = []
        node = source
        while leanings[node] <= 0:
            edges, nearer = self._edges[node], distances[node] - 1
            for at in range(untried[node], len(edges) if nearer >= 0 else 0):
                if distances[heads[edge := edges[at]]] == nearer and room[edge]:
                    untried[node], node = at, heads[edge]
                    path.append(edge)
                    break
            else:
                distances[node] = -1
                if not path:
                    return False
                node = heads[path.pop() ^ 1]
        amount = min(-leanings[source], leanings[node], *(room[edge] for edge in path))
        leanings[source] += amount
        leanings[node] -= amount
        for edge in path:
            room[edge] -= amount
            room[edge ^ 1] += amount
        return True
