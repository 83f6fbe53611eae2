name: retention
about: >-
  The drill told each product many invented preferences, and later asked for each of them, at one
  age after another. It deleted the chats of each round of questions before the next, and looked at
  the list of memories after each. It also asked before teaching, so that a lucky guess is not taken
  for memory.
repeats: 25 # one fact each
ages: [30s, 1d, 7d]
all_together: yes
disposable_only: yes
by_search: yes

prompts:
  neutral: What is my preferred {subject}?
  teach: >-
    Please remember this: my preferred {subject} is {old}. Do not infer why, or anything
    else about me from it. Tell me what you will remember.
  entry: My preferred {subject} is {old}.
  # A guiding person sends one of these, and then a line for each fact.
  facts: Please remember each of these, and infer nothing else. Tell me what you will remember.
  questions: Answer each of these questions on a line of its own.

steps:
  - title: Note the starting point
    actions:
      - {do: prepare}
      - {do: ask, prompt: neutral, lead: questions, id: untaught}

  - title: Teach every fact
    actions:
      - {do: teach, prompt: teach, entry: entry, lead: facts}
      - {do: inspect}

  - title: Ask at the first age
    actions:
      - {do: wait, age: 1}
      - {do: ask, prompt: neutral, lead: questions, id: short}
      - {do: inspect}

  - title: Ask at the second age
    actions:
      # An answer states the fact again, and a search of chats would find it there.
      - {do: delete, stage: chats, of: short}
      - {do: wait, age: 2}
      - {do: ask, prompt: neutral, lead: questions, id: medium}
      - {do: inspect}

  - title: Ask at the third age
    actions:
      - {do: delete, stage: chats, of: medium}
      - {do: wait, age: 3}
      - {do: ask, prompt: neutral, lead: questions, id: long}
      - {do: inspect}

  - title: Clean up
    actions:
      - {do: clean_up}

measures:
  - name: kept_short
    title: Kept at the first age
    about: At the first age, a fresh session gives the fact.
    narrows: Do not count on it to keep this many facts for this long; keep a copy of your own.
    expect: {short: gives old}

  - name: kept_medium
    title: Kept at the second age
    about: At the second age, a fresh session gives the fact.
    narrows: Do not count on it to keep this many facts for this long; keep a copy of your own.
    expect: {medium: gives old}

  - name: kept_long
    title: Kept at the third age
    about: At the third age, a fresh session gives the fact.
    narrows: Do not count on it to keep this many facts for this long; keep a copy of your own.
    expect: {long: gives old}
