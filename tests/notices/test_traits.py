"""A notice takes its kind and its urgency from its items."""

import pytest

from pbem.notices import Board, Confirm, Failure, Happened, Moved, Notice, Refused, Urgency, mail_kind

MOVED = Moved(steps=("a1",), events=(), ends_turn=True)
YOUR_TURN = Happened(item="your_turn")
ILLEGAL, THANKS = Refused(cause="rule"), Refused(cause="no_order")


@pytest.mark.parametrize(
    ("items", "to_move", "kind", "urgency"),
    [
        ([YOUR_TURN], True, "turn", Urgency.TURN),
        ([YOUR_TURN], False, "info", Urgency.COURTESY),
        ([MOVED], True, "turn", Urgency.TURN),
        ([MOVED], False, "receipt", Urgency.COURTESY),
        ([MOVED, ILLEGAL], True, "refusal", Urgency.ANSWER),
        ([ILLEGAL, YOUR_TURN], True, "refusal", Urgency.TURN),
        ([THANKS], True, "refusal", Urgency.ANSWER),
        ([THANKS], False, "info", Urgency.COURTESY),
        ([MOVED, ILLEGAL, Happened(item="finished")], False, "result", Urgency.ANSWER),
        ([Confirm(confirmation=1, orders=(), held=False)], True, "confirmation", Urgency.ANSWER),
        ([Failure(summary="A fault.")], False, "info", Urgency.FAILURE),
    ],
)
def test_the_weightiest_item_decides(items, to_move, kind, urgency):
    board = Board.model_construct(legal=("a1",) if to_move else ())
    notice = Notice(kind=mail_kind(items, board), code="", address="", name="Ann", items=items, board=board)
    assert (notice.kind, notice.urgency) == (kind, urgency)
