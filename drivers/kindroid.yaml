# Written from public evidence, and never run on the live site. A step with no locator is guided.
name: kindroid
title: Kindroid
url: https://kindroid.ai
verified: {how: unverified}

about:
  terms: What Kindroid's terms say of automation is unknown.
  caution: >-
    Make a Kindroid for the drill. Each new chat is a chat break, which resets its short-term
    history, and you would lose that on one of your own.
  paths:
    new_chat: Do a chat break. Keep the made-up fact out of its greeting.
    trace: Open the purple brain icon on the reply, if it is there.
    settings: Look for switches for memory formation, memory recall and learned context.
    entries: Look in the long-term memories, the key memories and the journal.
    delete_chat: A chat break is not a deletion. If you cannot delete these, say so below.
  spaces:
    called: Kindroid
    new_chat: Open its chat, at kindroid.ai/v2/chat/ and its id, and do a chat break.
    promise: Whether two Kindroids share any memory is unknown.
  partial_list: yes
  deletion: Unknown.
  delays: Unknown.
  sources:
    - title: docs.kindroid.ai/memory
      date: undated
      gives: layers, the chat break
    - title: “Types of memory within Kindroid”, medium.com/@adlerai
      date: 2024-06-20
      gives: the brain icon
    - title: A browser script, apparently of ferrischan212/kindroid-world-sim
      date: undated
      gives: address, composer, send button
    - title: Public scripts and guides (not identified; weak evidence)
      date: undated
      gives: switches

layers:
  saved_memory: {called: [long-term memory, key memories, journal entries, cascaded memory]}
  chat_history: {called: [recent history]}
  profile: {called: [backstory]}

# No locator of a reply is known. So a person does the chatting.
chat:
  composer: ['textarea[aria-label="Message"]', 'textarea[aria-label="Send message textarea"]']
  send: ['role=button[name="Send message"]', 'role=button[name="Send"]']
