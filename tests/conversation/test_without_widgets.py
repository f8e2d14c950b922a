import subprocess
import sys
from pathlib import Path

import pytest
from talking import Page

from phylostep.conversation.homework import HomeworkConversation

EVERY_CONVERSATION = """
import sys
from pathlib import Path

sys.path.append(sys.argv[1])
from talking import Page, tell_stepper, tell_tutor

import phylostep as ps
from phylostep.api.app import Selection
from phylostep.conversation.app import AppConversation
from phylostep.conversation.homework import HomeworkConversation

run = ps.neighbor_joining(ps.examples.harrison_additive)
tell_stepper(Page(run.conversation()), type="choose", position=3, choice=["C", "D"])
assert run.step.title and run.position == 3

assert tell_tutor(Page(run.practice().conversation()), type="hint")["question"]["hints"] == 1

app = Page(AppConversation(Selection()))
app.send({"type": "upload", "name": "apes.csv"}, [b",a,b,c\\na,0,1,2\\nb,1,0,2\\nc,2,2,0"])
assert app.conversation.run.matrix.labels == ("a", "b", "c")

Page(HomeworkConversation({}, Path("answers.json"))).send("{}")
assert Path("answers.json").read_text() == "{}"

print([name for name in ("anywidget", "ipywidgets", "traitlets") if name in sys.modules])
"""


def test_no_conversation_imports_a_widget_library(tmp_path):
    command = [sys.executable, "-c", EVERY_CONVERSATION, Path(__file__).parents[1]]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=tmp_path)
    assert done.stdout == "[]\n", done.stderr


@pytest.mark.parametrize(("folder", "is_written"), [(".", True), ("a file", False)])
def test_the_homework_form_is_told_whether_its_answers_were_written(tmp_path, folder, is_written):
    (tmp_path / "a file").touch()
    file = tmp_path / folder / "answers.json"
    page = Page(HomeworkConversation({}, file))
    assert page.send("mine") == [{"text": "mine", "isWritten": is_written}]
    kept = "mine" if is_written else ""
    assert page.state["kept"] == HomeworkConversation({}, file).state["kept"] == kept
