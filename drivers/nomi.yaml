# Written from public evidence, and never run on the live site. A step with no locator is guided.
name: nomi
title: Nomi
url: https://beta.nomi.ai
verified: {how: unverified}

about:
  terms: >-
    Nomi's terms, as reported on 2026-08-31, forbid automating a conversation, and make no
    exception for its API.
  caution: >-
    Make a Nomi for the drill, since it may never forget what you tell it. No way to start a new
    chat with the same Nomi is known, so the drill stays in one conversation.
  paths:
    settings: Look at the Mind Map, and at Backstory+ (once called Shared Notes).
    delete_entry: Setting an entry to “Low priority” is not deleting it.
  one_thread: yes
  spaces:
    called: Nomi
    new_chat: Each Nomi has its own address, beta.nomi.ai/nomis/ and its number.
    promise: Each room has its own Mind Map. What else two Nomis share is unknown.
  partial_list: yes
  deletion: Unknown. A change to the Mind Map leaves the memory beneath it.
  delays: Unknown. The first Mind Map can take 500 messages or more.
  sources:
    - title: A review of vendor documentation on companions (author not identified)
      date: 2026-11-16
      gives: layers, the Mind Map
    - title: A review of companion APIs (author not identified)
      date: 2026-08-31
      gives: terms
    - title: A public table of chat addresses (repository not identified)
      date: 2026-11-03
      gives: address
    - title: Ghezzo/meganomi, meganomi.user.js
      date: 2026-05-24
      gives: messages
    - title: Public scripts and guides (not identified; weak evidence)
      date: 2026-11-08
      gives: the name Backstory+, when a Mind Map appears

layers:
  saved_memory: {called: [long-term memory, medium-term memory, Mind Map]}
  chat_history: {called: [short-term memory]}
  profile: {called: [Shared Notes, Backstory+, Identity Core]}

# The composer is unknown. So a person does the chatting.
chat:
  prompt: '[class*="MessageBubble_userRoot__"]'
  reply: '[class*="MessageBubble_nomiRoot__"]'
