"""Makes more of what a walker has added to an app, and saves it as a checkpoint."""

from pinchpoint.explore.content import Recipe
from pinchpoint.explore.driver import Driver
from pinchpoint.explore.shared import Shared
from pinchpoint.explore.traveller import Traveller

_MAX_CHECKPOINTS = 12
# A checkpoint's steps are part of every finding that needs its data.
_MAX_STEPS_IN_A_CHECKPOINT = 150


class Progress:
    def __init__(
        self, driver: Driver, traveller: Traveller, shared: Shared, *, can_save: bool
    ) -> None:
        self._driver = driver
        self._traveller = traveller
        self._shared = shared
        self._can_save = can_save

    async def keep(self, *, was_fair: bool) -> None:
        """After each move. What a hard move has added is no content to make more of."""
        shared, traveller = self._shared, self._traveller
        root = shared.graph.roots.get(self._driver.origin)
        is_first = shared.latest is None and not self._is_far_from_start()
        if was_fair and (recipe := shared.recipes.noticed_in(self._driver.history)):
            await self._make_content(recipe)
        elif root and traveller.has_new_first_screen(root) and is_first and self._may_save():
            # An introduction is behind us, and no restart should lead through it again.
            await self._save()

    async def _make_content(self, recipe: Recipe) -> None:
        shared, traveller, driver = self._shared, self._traveller, self._driver
        node = shared.agenda.nodes.get(recipe.begins_in.key)
        if node is None or not await shared.recipes.repeat(recipe, driver, once=True):
            traveller.find_itself()
            return
        if self._may_save() and self._is_far_from_start():
            await traveller.start_over(node, lambda each: each is node)
        await shared.recipes.repeat(recipe, driver)
        shared.agenda.forget_places()
        if self._may_save() and await self._save():
            await traveller.retrace(shared.graph.ways_in[node])
        else:
            traveller.find_itself()

    def _may_save(self) -> bool:
        history = self._driver.history
        is_usual_start = history.start == self._driver.start and not history.lacks_permissions
        return self._can_save and is_usual_start and self._shared.checkpoints < _MAX_CHECKPOINTS

    def _is_far_from_start(self) -> bool:
        history = self._driver.history
        return history.hurried_start or len(history) - history.kept > _MAX_STEPS_IN_A_CHECKPOINT

    async def _save(self) -> bool:
        self._shared.checkpoints += 1
        if saved := await self._driver.save(self._shared.checkpoints):
            self._shared.latest = saved
            self._traveller.note_start()
        return saved is not None
