# Written from public evidence, and never run on the live site. A step with no locator is guided.
name: mistral
title: Mistral Vibe (Le Chat)
url: https://chat.mistral.ai
verified: {how: unverified}

about:
  terms: Mistral's terms of 2026-08-07 allow content to be taken out only by the product's own means.
  caution: >-
    Never choose “Delete all knowledge” or “Clear all Memories”. Work and Chat have separate
    memories, so stay in one of the two modes.
  paths:
    new_chat: Go to chat.mistral.ai, in the same mode as before.
    trace: Open any “read” label in the reply. A “write” label does not count.
    settings: In Work, Context → Knowledge in the sidebar. In Chat, Intelligence → Memories.
    edit_entry: In Memories, the pencil in its row.
    delete_entry: >-
      In Knowledge, the three dots beside a topic that holds nothing else. In Memories, the bin in
      its row.
  switches:
    Knowledge: On the Knowledge page, or your organisation's name → Privacy → Personalization.
    Memories in Vibe: On the Memories page, if your account still has one.
  deletion: >-
    A topic or a memory is deleted from its list, and a single fact by asking in a chat. What
    deleting a chat does is unknown.
  delays: Unknown.
  spaces:
    promise: Whether it keeps the memories of two projects or characters apart is unknown.
  sources:
    - title: mistralai/platform-docs-public, vibe/work/knowledge (later than 2026-08-21)
      date: undated
      gives: Knowledge, its switch and its deletion
      gives_procedure: yes
    - title: mistralai/platform-docs-public, vibe/chat-legacy/memories
      date: 2026-06-22
      gives: Memories, their switch and their deletion
      gives_procedure: yes
    - title: The terms, as kept by Open Terms Archive
      date: 2026-08-07
      gives: terms
    - title: Covai-Labs/ai-chat-exporter, a saved page
      date: 2026-05-21
      gives: composer, replies
    - title: Public scripts and guides (not identified; weak evidence)
      date: undated
      gives: the send button, addresses

layers:
  saved_memory: {called: [Knowledge Base, Memories]}
  chat_history:
  profile: {called: [custom instructions]}
deletion: [entries]

# Nothing is known that shows a sign-in, or reliably ends a reply. So a person does the chatting.
chat:
  composer: div.ProseMirror[contenteditable="true"]
  send: button[aria-label="Send"]
  reply: '[data-message-author-role="assistant"]'
  text: '[data-testid="text-message-part"], [data-message-part-type="answer"]'
