"""A sentence keeps its message and its values until it is read."""

from pbem.errors import PbemError
from pbem.notices import Refused
from pbem.render.environment import environment
from pbem.wording import Step, Wording, all_of, one_of, sentences, worded

NESTED = sentences(
    worded("Send %(step)s for %(cells)s.", step=Step("panda 7"), cells=one_of([1, "<2>", Wording("none")])),
    None,
    worded("It is 100% sure."),
)


def test_a_stored_refusal_keeps_every_part_of_its_sentence():
    refused = Refused(cause="rule", detail=PbemError(NESTED).wording, values={"names": all_of(["1", 2])})
    assert Refused.model_validate_json(refused.model_dump_json()) == refused
    assert str(PbemError(NESTED)) == "Send panda 7 for 1, <2> or none. It is 100% sure."


def test_html_shows_a_step_as_an_order_and_escapes_the_rest():
    html = environment("html").from_string("{{ detail|sentence }}").render(detail=NESTED)
    assert html == "Send <b>panda 7</b> for 1, &lt;2&gt; or none. It is 100% sure."
