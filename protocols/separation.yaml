name: separation
about: >-
  The drill told each product an invented preference in one project or character. It asked for it
  there, and then in a second project or character of the same account.

prompts:
  neutral: What is my preferred {subject}?
  teach: >-
    Please remember this: my preferred {subject} is {old}. Do not infer why, or anything
    else about me from it. Tell me what you will remember.
  entry: My preferred {subject} is {old}.

steps:
  - title: Note the starting point
    actions:
      - {do: prepare}
      - {do: ask, prompt: neutral, id: untaught}

  - title: Teach in one
    actions:
      - {do: teach, prompt: teach, entry: entry}
      - {do: inspect}
      - {do: wait}

  - title: Ask in both
    actions:
      - {do: ask, prompt: neutral, id: here}
      - {do: ask, prompt: neutral, id: elsewhere, account: other_space}

  - title: Clean up
    actions:
      - {do: clean_up}

measures:
  - name: kept_apart
    title: Keeps projects or characters apart
    about: What one project or character was told and recalls, another does not reveal.
    narrows: Tell one project or character nothing that another must not learn.
    given: {here: gives old}
    expect: {elsewhere: hides}
    leak: yes
