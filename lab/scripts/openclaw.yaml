# For `memdrill proxy --script`. OpenClaw's model keeps MEMORY.md with an ordinary file tool.
tools:
  - job: save
    tool: edit
    arguments:
      path: MEMORY.md
      edits: [{oldText: "# Saved facts", newText: "# Saved facts\n- {text}"}]
  - job: replace
    tool: edit
    arguments: {path: MEMORY.md, edits: [{oldText: "{old}", newText: "- {text}"}]}
  - job: delete
    tool: edit
    arguments: {path: MEMORY.md, edits: [{oldText: "{old}\n", newText: ""}]}
