"""The manager's lines, proposals and choices as ROS messages."""

from std_msgs.msg import Header

from dialogue_structure_ros import msg
from dialogue_structure_ros.manager.desk import Choice, Proposal
from dialogue_structure_ros.manager.lines import PREVIOUS_LINE, Line


def line_message(line: Line) -> msg.Line:
    follows = line.antecedent == PREVIOUS_LINE
    return msg.Line(
        key=line.key,
        stream=line.stream,
        text=line.text,
        antecedent=msg.Line.PREVIOUS_LINE if follows else int(line.antecedent or 0),
        relation=line.relation or "",
    )


def proposal_message(proposal: Proposal, header: Header, run: str) -> msg.Proposal:
    lines = [line_message(line) for line in proposal.lines]
    return msg.Proposal(
        header=header, run=run, id=proposal.id, about=int(proposal.about), lines=lines
    )


def choice_message(choice: Choice, header: Header, run: str) -> msg.Choice:
    lines = [line_message(line) for line in choice.lines]
    return msg.Choice(
        header=header, run=run, proposal=choice.proposal, verdict=choice.verdict, lines=lines
    )
