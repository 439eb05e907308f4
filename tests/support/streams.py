"""The rules that every stream from a real touchscreen obeys."""

MAX_POINTERS = 16


def assert_possible(timeline, screen):
    down = {}
    last_ms = 0
    for frame, following in zip(timeline.frames, [*timeline.frames[1:], None], strict=False):
        assert not frame.batched or frame.action == following.action == "move"
        assert frame.time_ms >= last_ms
        last_ms = frame.time_ms
        ids = [pointer.id for pointer in frame.pointers]
        assert ids == sorted(set(ids))
        assert 0 < len(ids) <= MAX_POINTERS
        for pointer in frame.pointers:
            assert 0 <= pointer.x_px < screen.right_px
            assert 0 <= pointer.y_px < screen.bottom_px
        now = {pointer.id: pointer for pointer in frame.pointers}
        if frame.action == "down":
            assert frame.pointer_id == min(set(range(MAX_POINTERS)) - set(down))
            assert now == down | {frame.pointer_id: now[frame.pointer_id]}
        elif frame.action == "move":
            assert now.keys() == down.keys()
        else:
            assert now == down, "a finger moves only in a move event"
        down = now
        if frame.action == "up":
            del down[frame.pointer_id]
        elif frame.action == "cancel":
            down = {}
    assert timeline.frames
    assert not down, "the gesture leaves a finger on the screen"
