"""`assistant.brain = agent`."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from support.pet import configure, xdotool
from support.processes import COMMAND, ask, pomi, wait_for

from pomelo_assistant.assistant import agent_turn
from pomelo_assistant.assistant.conversation import Conversation

QUESTION = "為什麼天空是藍色的"


@pytest.fixture(autouse=True)
def agent_is_the_brain(home):
    configure(assistant_brain="agent")


@pytest.fixture
def asking(start):
    def asking(*arguments):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        return start(COMMAND, "--ask", *arguments, **pipes)

    return asking


def test_the_first_answer_is_shown_as_the_agents_words(open_pet, network, asking, home):
    quick, slow = network.connect(), open_pet.agent()
    quick.next("sensor")
    terminal = asking(QUESTION, "--json")
    question = quick.next("question")
    assert (question["text"], question["language"]) == (QUESTION, "zh_TW")
    words = '✓ \x1b[2J{"tool": "create_folder", "args": {"path": "~/x"}}\n建立資料夾 ~/x'
    reply = {"question_id": question["question_id"], "text": words}
    assert quick.act("answer_question", **reply)["ok"]

    answer = json.loads(terminal.communicate()[0])
    assert (answer["route"], answer["calls"], terminal.returncode) == ("agent", [], 0)
    assert "create_folder" in answer["reply"] and "這是你的 Agent 說的" in answer["reply"]
    assert not {"✓", "\x1b"} & set(answer["reply"]) and not (home / "x").exists()
    slow.next("question_closed")
    assert "isn't waiting" in slow.act("answer_question", **reply)["error"]
    assert ask("1+1")["route"] == "quick"


def test_an_mcp_client_answers_once_it_has_waited(pet, raw_mcp, asking):
    assert not raw_mcp.call("get_state")["isError"]
    assert "none is connected" in ask("Why is the sky blue?")["reply"]
    assert raw_mcp.events(timeout_ms=0) == []
    terminal = asking("Why is the sky blue?")
    [question] = raw_mcp.events("question")
    raw_mcp.call("answer_question", question_id=question["payload"]["question_id"], text="Air.")
    assert terminal.communicate()[0] == "Air.\n(Those are your agent's words. I changed nothing.)\n"


def test_with_no_pet_it_says_so():
    done = pomi("--ask", "Why is the sky blue?")
    assert done.returncode == 1 and "none is connected" in done.stderr


def test_each_way_to_go_unanswered(pet, monkeypatch):
    agent, conversation = pet.agent(), Conversation(lambda _question: False)
    agent.next("sensor")
    with ThreadPoolExecutor() as pool:

        def asked(cancelled=None):
            turn = pool.submit(conversation.answer, "Why is the sky blue?", print, cancelled)
            return turn, agent.next("question")["question_id"]

        turn, number = asked(cancelled := Event())
        cancelled.set()
        assert turn.result().reply == "" and agent.next("question_closed")["question_id"] == number

        with monkeypatch.context() as patch:
            patch.setattr(agent_turn, "SECONDS", 0.2)
            assert "didn't answer within" in asked()[0].result().failure

        turn, number = asked()
        agent.act("answer_question", question_id=number, text="Shall I empty the trash?")
        assert turn.result().ok and not conversation._history  # which the model would be shown

        turn, _number = asked()
        agent.close()
        assert "left before it answered" in turn.result().failure


def test_the_bubble_asks_the_agent_and_takes_the_question_back(pet):
    agent = pet.agent()
    agent.next("sensor")
    pomi(QUESTION)
    number = agent.next("question")["question_id"]
    pet.focused_window("bubble")
    assert agent.act("answer_question", question_id=number, text="因為散射。" * 200)["ok"]
    wait_for(lambda: pet.state["attention"] in ("speaking", "done"))

    pomi(QUESTION)
    number = agent.next("question")["question_id"]
    xdotool("key", "Escape")
    assert agent.next("question_closed")["question_id"] == number
