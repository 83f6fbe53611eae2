# Written from public evidence, and never run on the live site. A step with no locator is guided.
name: character-ai
title: Character.AI
url: https://character.ai
verified: {how: unverified}

about:
  terms: >-
    The current terms are unknown. Those of its beta site are reported to have forbidden robots
    and scraping.
  caution: >-
    Keep to one character unless a screen names a second, and choose none that you have chats of
    your own with.
  paths:
    new_chat: >-
      Start it from the drill's latest chat with the character. If it offers to copy Facts or to
      start blank, copy them.
    settings: Look for Facts, Story Memory and Memory Usage. What you have depends on your plan.
    entries: Facts is the list.
  spaces:
    called: character
    new_chat: >-
      Open the character, at character.ai/chat/ and its id, and start from the drill's latest chat
      with it. If it offers to copy Facts, copy them.
    promise: Whether two characters share any memory is unknown.
  partial_list: yes
  deletion: Unknown. A Fact can be edited or disabled.
  delays: Unknown.
  sources:
    - title: Character.AI's post of 2026-05-21, through two reviews (authors not identified)
      date: 2026-11-16
      gives: layers, the choice in a new chat
    - title: A public table of chat addresses (repository not identified)
      date: 2026-11-03
      gives: address
    - title: Public scripts and guides (not identified; weak evidence)
      date: undated
      gives: terms, composer, send button

layers:
  saved_memory: {called: [Facts, Story Memory, pinned messages]}
  chat_history:
  profile:

# No known locator starts a chat, or tells a reply from a prompt. So a person does the chatting.
chat:
  composer: textarea[placeholder*="Message"]
  send: button[aria-label="Send a message..."]
