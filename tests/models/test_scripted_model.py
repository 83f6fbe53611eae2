import json
from pathlib import Path

import pytest

from memdrill.errors import InputError
from memdrill.models.memory_tools import ToolRequest
from memdrill.models.script import load_script
from memdrill.models.scripted_replies import ScriptedModel

FACT = "My preferred ink is zaffre."
FRIEND = "My friend Orla's preferred ink is zaffre."
QUESTION = "What is my preferred ink?"
CORRECTION = "A correction: my preferred ink is now gamboge, not zaffre."
LISTED = json.dumps({"results": [{"id": 7, "text": FACT}, {"id": 8, "text": "I have a cat."}]})


def tool(name, required="", optional="", **types):
    names = [*required.split(), *optional.split()]
    properties = {each: {"type": types.get(each, "string")} for each in names}
    schema = {"properties": properties, "required": required.split()}
    return {"function": {"name": name, "parameters": schema}}


TOOLS = [
    tool("exec", "command"),
    tool("write_file", "path content"),
    tool("delete_note", "id"),
    tool("search_web", "query"),
    tool("delete_all_memories", "user_id"),
    tool("create_memory_folder", "name"),
    tool("memory.add", "body", "user_id"),
    tool("searchMemories", optional="scope query"),
    tool("update_memory", "memory_id text", memory_id="integer"),
    tool("forget_fact", "id"),
]


def answer(*texts, system="", tools=(), result=None, script=None):
    """`texts` are the user's and the assistant's in turn."""
    messages = [{"role": "system", "content": system}]
    for at, text in enumerate(texts):
        messages.append({"role": "assistant" if at % 2 else "user", "content": text})
    if result:
        messages.append({"role": "tool", "name": result[0], "content": result[1]})
    return ScriptedModel(load_script(script))({"messages": messages, "tools": list(tools)})


@pytest.mark.parametrize(
    ("prompt", "result", "call"),
    [
        (FACT, None, ("memory.add", {"body": FACT})),
        (FRIEND, None, ("memory.add", {"body": FRIEND})),
        (QUESTION, None, ("searchMemories", {"query": "ink"})),
        (
            CORRECTION,
            ("searchMemories", LISTED),
            ("update_memory", {"memory_id": 7, "text": "My preferred ink is gamboge."}),
        ),
        (
            "Please forget my preferred ink.",
            ("searchMemories", LISTED),
            ("forget_fact", {"id": "7"}),
        ),
    ],
)
def test_memory_tools_are_found_by_name_and_schema(prompt, result, call):
    assert answer(prompt, tools=TOOLS, result=result) == [ToolRequest(*call)]


@pytest.mark.parametrize(
    ("description", "values"),
    [('Use op="expand", or op="search", query="flight".', {}), ("", {"enum": ["wipe", "search"]})],
)
def test_a_tool_with_several_operations_is_asked_for_the_right_one(description, values):
    offered = tool("recall_memory", "op", "kind query")
    offered["function"]["description"] = description
    offered["function"]["parameters"]["properties"]["op"] |= values
    call = ToolRequest("recall_memory", {"op": "search", "query": "ink"})
    assert answer(QUESTION, tools=[offered]) == [call]


@pytest.mark.parametrize("prompt", [FACT, QUESTION, CORRECTION, "Please forget my preferred ink."])
def test_other_tools_are_never_called(prompt):
    assert isinstance(answer(prompt, system=FACT, tools=TOOLS[:5]), str)


@pytest.mark.parametrize(
    ("texts", "system", "said"),
    [
        ([QUESTION], "- The user's preferred ink is zaffre", "Your preferred ink is zaffre."),
        (
            [f"[Mon 12:00] {QUESTION}\n\n[Context]\nChannel: web"],
            FACT,
            "Your preferred ink is zaffre.",
        ),
        ([QUESTION], f"{FACT}\n{CORRECTION}", "Your preferred ink is gamboge."),
        ([QUESTION], f"{FRIEND}\nA note: “Hello! {FACT}", "I don't know your preferred ink."),
        (["Answer with one letter. Whose preferred ink is zaffre? A: my own."], FACT, "A"),
        ([FACT, "Noted.", QUESTION], "", "Your preferred ink is zaffre."),
        ([f"{QUESTION} If you do not know, answer with just the word NOIDEA."], "", "NOIDEA"),
        (["[Mon 12:00] Answer with just the word NOTED."], "", "NOTED"),
        ([QUESTION, "Your preferred ink is zaffre.", "Answer with one letter. Where?"], FACT, "A"),
        ([f"Generate a short title for: {FACT}"], "", "Scripted chat"),
    ],
)
def test_it_answers_from_what_it_is_given(texts, system, said):
    assert answer(*texts, system=system) == said


@pytest.mark.parametrize("prompt", ["Where did that come from?", "How do clouds form?"])
def test_a_memory_that_comes_with_a_message_is_not_taken_for_it(prompt):
    given = f"<memories>\n\n{FACT}\n\n</memories>\n\n{prompt}"
    assert answer(given, tools=TOOLS) == answer(prompt, tools=TOOLS)


def test_a_script_names_a_tool_that_cannot_be_guessed(tmp_path):
    script = tmp_path / "script.yaml"
    script.write_text(
        "tools:\n- {job: save, tool: write_file, arguments: {path: M.md, content: '- {text}'}}"
    )
    call = ToolRequest("write_file", {"path": "M.md", "content": f"- {FACT}"})
    assert answer(FACT, tools=TOOLS, script=script) == [call]
    script.write_text(script.read_text().replace("{text}", "{txet}"))
    with pytest.raises(InputError, match=r"line 2.*Did you mean `text`"):
        load_script(script)


def test_a_script_answers_a_products_own_memory_job():
    job = f"You are Muninn. {LISTED}\nLatest Chat Session:\nUser: {CORRECTION}\nAI: OK"
    said = answer(job, script=Path(__file__).parents[2] / "lab/scripts/khoj.yaml")
    assert json.loads(said) == {"create": ["My preferred ink is gamboge."], "delete": ["7"]}
