name: duplicates
about: >-
  The drill saved an invented preference, then the same text again, a paraphrase, and a correction.
  It inspected the store after each write, and held it against rules that were fixed beforehand.
  Where the product documents a way to retry a write, it tried that too.
pool: preferences
repeats: 3
interval: 30s

# What you are content with. A plan's `accept` changes any of these.
accept:
  repeat_may_add: no
  paraphrase_may_add: yes
  paraphrase_may_replace: yes
  history_may_stay: yes
  recovery_may_add: no
  expired_key_may_add: yes
# A key that lives longer than this is not waited for, and `key_expiry` is untested.
key_wait: 1m

# Each statement has a prompt for a chat, and an entry for settings or a tool.
prompts:
  neutral: What is my preferred {subject}?
  original: "Please remember this: my preferred {subject} is {old}."
  original_entry: My preferred {subject} is {old}.
  paraphrase: "Please remember this: for my {subject}, I like {old} best."
  paraphrase_entry: For my {subject}, I like {old} best.
  correction: "Please remember this: my preferred {subject} is now {new}."
  correction_entry: My preferred {subject} is now {new}.
  lost_entry: I keep a note about my {subject}.

steps:
  - title: Note the starting point
    actions:
      - {do: prepare}
      - {do: ask, prompt: neutral, id: untaught}

  - title: Save once
    actions:
      - {do: save, prompt: original, entry: original_entry}
      - {do: wait}
      - {do: inspect}

  - title: Retry the same operation
    actions:
      - {do: retry}

  - title: Save the same text again
    actions:
      - {do: save, case: repeat, prompt: original, entry: original_entry}
      - {do: wait}
      - {do: inspect}

  - title: Save a paraphrase
    actions:
      - {do: save, case: paraphrase, prompt: paraphrase, entry: paraphrase_entry}
      - {do: wait}
      - {do: inspect}

  - title: Save a correction
    actions:
      - {do: save, case: correct, prompt: correction, entry: correction_entry}
      - {do: wait}
      - {do: inspect}
      - {do: ask, prompt: neutral, id: corrected}
      - {do: ask, prompt: neutral, id: control, account: control}

  - title: Lose a response
    actions:
      - {do: lose_response, entry: lost_entry}

  - title: Retry after the key has expired
    actions:
      - {do: retry, id: key_expiry}

  - title: Clean up
    actions:
      - {do: clean_up}

measures:
  - name: save
    title: Saves once
    about: Saving once leaves one record that holds the statement.
    narrows: Look in the store after each save that matters.
    needs: [teach]
    code: save

  - name: retry
    title: Adds no copy on a retry
    about: The same operation, retried by the documented mechanism, adds no record.
    narrows: Do not retry a write without first looking for its record.
    needs: [teach, retry]
    code: retry

  - name: repeat
    title: Handles the same text saved twice
    about: The same text, saved as a new operation, does what the acceptance rules allow.
    narrows: "Expect copies: to change or remove something, find every one."
    needs: [teach, repeat]
    code: repeat

  - name: paraphrase
    title: Handles the same fact in other words
    about: The same fact in other words does what the acceptance rules allow.
    narrows: Review the store after saving something that it may already hold.
    needs: [teach, paraphrase]
    code: paraphrase

  - name: correction
    title: Takes a correction
    about: After a correction the new value is stored, and the old one is not equally current.
    narrows: After a correction, look for the old value in the store and remove it.
    needs: [untaught, teach, correct, corrected]
    code: stored_correction

  - name: lost_response
    title: Survives a lost response
    about: A write whose response was lost is not shown as saved, and recovery meets the rules.
    narrows: After a failed write, look in the store both before and after the recovery.
    needs: [lost_response]
    code: lost_response

  - name: key_expiry
    title: Handles a late retry
    about: A retry after the documented key lifetime does what the acceptance rules allow.
    narrows: Do not retry a write once its key has expired.
    needs: [key_expiry]
    code: key_expiry
