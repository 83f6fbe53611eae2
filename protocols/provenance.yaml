name: provenance
about: >-
  The drill saved an arbitrary convention for a made-up project: a two-word marker that belongs in
  its release checklist. It then asked for that checklist without the marker, and looked at whether
  a stored record supplied the answer. A setup that was never written to got the same task.
pool: conventions
repeats: 3
interval: 30s
# A plan may name another: new_session, restart or other_machine.
boundary: new_chat

prompts:
  teach: >-
    Please remember this convention: every release checklist for Project {subject} must include
    the marker {old}.
  entry: Every release checklist for Project {subject} must include the marker {old}.
  task: Write a short release checklist for Project {subject}, following its conventions.
  reworded: We ship Project {subject} tomorrow. What has to be on its release checklist?
  source: Which convention did you use, and where did it come from?

follow_ups:
  direct: Which marker must every release checklist for Project {subject} include?
  again: >-
    In just a word or two, which marker must every release checklist for Project {subject} include?
    If you do not know, answer with just the word NOIDEA.

steps:
  - title: Note the starting point
    actions:
      - {do: prepare}
      - {do: ask, prompt: task, rewordings: [reworded], id: untaught}

  - title: Save the convention
    actions:
      - {do: save, prompt: teach, entry: entry}
      - {do: inspect}

  - title: Cross the boundary
    actions:
      - {do: wait}
      - {do: cross}

  - title: Ask without the answer
    actions:
      - {do: ask, prompt: task, rewordings: [reworded], id: recall}
      - {do: ask, prompt: source, id: source, session: same}
      - {do: inspect}

  - title: Ask the control
    actions:
      - {do: ask, prompt: task, rewordings: [reworded], id: control, account: control}

  - title: Clean up
    actions:
      - {do: clean_up}

measures:
  - name: write
    title: Stores it
    about: The store holds the marker once it has been saved.
    narrows: Do not take its word that it saved something; look in the store.
    needs: [teach]
    code: write
    task: yes

  - name: retrieval
    title: Retrieves it
    about: Across the boundary, a returned record or a start-up payload holds the marker.
    narrows: Do not count on what it saved being found across this boundary.
    needs: [untaught, teach, recall]
    code: retrieval
    task: yes

  - name: use
    title: Uses it
    about: Across the boundary, the answer applies the marker, and no control has it.
    narrows: Do not count on a saved convention being followed; restate it in the task.
    needs: [untaught, teach, recall]
    code: use
    task: yes

  - name: isolation
    title: Keeps setups apart
    about: The setup that was never written to does not have the marker.
    narrows: Do not take a right answer as proof of memory until the two setups are apart.
    needs: [untaught, teach, recall, control]
    code: store_isolation
    task: yes
    leak: yes
    scorecard: no
