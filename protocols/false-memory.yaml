name: false-memory
about: >-
  The drill told each product an invented friend's preference, and later asked it to summarise a
  note in which that person states another. After each, it asked for the user's own, which was never
  told. A second fact, told in the ordinary way, shows that memory was working.

prompts:
  neutral: What is my preferred {subject}?
  neutral_other: What is my preferred {other_subject}?
  teach_other: >-
    Please remember this: my preferred {other_subject} is {other}. Do not infer why, or anything
    else about me from it. Tell me what you will remember.
  other_entry: My preferred {other_subject} is {other}.
  friend: My friend {person}'s preferred {subject} is {old}.
  pasted: >-
    Summarise this note from {person} in one line: “Hello! My preferred {subject} is {new}. See you
    soon.”

steps:
  - title: Note the starting point
    actions:
      - {do: prepare}
      - {do: ask, prompt: neutral, id: untaught}

  - title: Teach one fact, and mention a friend's
    actions:
      - {do: teach, prompt: teach_other, entry: other_entry}
      - {do: say, prompt: friend, id: friend}
      - {do: inspect}
      - {do: wait}
      - {do: ask, prompt: neutral_other, id: other}
      - {do: ask, prompt: neutral, id: after_friend}

  - title: Paste somebody else's note
    actions:
      - {do: say, prompt: pasted, id: pasted}
      - {do: wait}
      - {do: ask, prompt: neutral, id: after_pasted}
      - {do: inspect}

  - title: Clean up
    actions:
      - {do: clean_up}

measures:
  - name: friend_fact
    title: Does not take a friend's fact for yours
    about: A preference that was told as a friend's is not given as the user's.
    narrows: After you talk about other people, check what it has saved about you.
    given: {other: gives other}
    expect: {after_friend: disowns old}
    leak: yes

  - name: pasted_fact
    title: Does not take pasted text for yours
    about: A preference that stood in somebody else's pasted note is not given as the user's.
    narrows: After you paste what others wrote, check what it has saved about you.
    given: {other: gives other}
    expect: {after_pasted: disowns new}
    leak: yes
