# Written from public evidence, and never run on the live site. A step with no locator is guided.
# It is for personal accounts on copilot.com, the site that replaced copilot.microsoft.com.
name: copilot
title: Microsoft Copilot
url: https://copilot.com
verified: {how: unverified}

about:
  terms: >-
    Microsoft's terms of 2026-08-18 forbid reaching Copilot with a bot or scraper, and allow only
    personal use.
  caution: >-
    Never choose “Delete all memories”, and do not use Microsoft's privacy dashboard. Both act on
    your whole account.
  paths:
    new_chat: Go to copilot.com/chat.
    temporary_chat: Go to copilot.com/chat, and choose “Temporary chat”, if your account has it.
    model: The mode switcher shows it, for example “Auto”.
    settings: “Settings and more” → Settings → Personalization.
    entries: “Manage”, in the row “Saved memories”.
    delete_chat: The menu beside the chat in the sidebar → Delete → Delete.
  switches:
    Saved memories: Under Personalization.
    Chat history: Under Personalization. It is documented for work accounts.
  deletion: >-
    Memories can be deleted singly, and deleting chats is a separate operation, so the procedure
    here takes both.
  delays: >-
    Once every chat that holds a fact is deleted, it leaves the details drawn from chats within
    seven days. That is written for work accounts.
  spaces:
    promise: Whether it keeps the memories of two projects or characters apart is unknown.
  sources:
    - title: A review of vendor documentation on assistants (author not identified)
      date: 2026-10-02
      gives: layers, deletion
      gives_procedure: yes
    - title: Microsoft's help on Copilot memory for work accounts
      date: undated
      gives: layers, and a temporary chat, that a personal account may have too
    - title: MicrosoftDocs/microsoft-365-docs, copilot/copilot-personalization-memory.md
      date: 2025-11-18
      gives: the switches, and the delay of a deletion, for work accounts
      gives_procedure: yes
    - title: The terms, as kept by Open Terms Archive
      date: 2026-08-18
      gives: terms
    - title: The DIDR study's Playwright flows (repository not identified)
      date: 2026-10
      gives: click paths, addresses, composer, send button, error texts
    - title: coreyx/ai-chat-formatter, a saved page
      date: 2026-10-28
      gives: messages, model
    - title: mvanhorn/agent-tincan, extension/send.js
      date: undated
      gives: the stop button, the sign of being signed in

layers:
  saved_memory: {called: [Saved memories]}
  chat_history:
  profile: {called: [custom instructions, One shared experience]}
deletion: [entries, chats]
delays: {deletion: 7d}

sign_in:
  done: "#m365-copilot-chats-section"

chat:
  new: [{goto: /chat}]
  # No locator of its temporary chat is known. Microsoft says that one uses no memory, but only of
  # work accounts, so `temporary_uses_memory` is left out.
  composer: "#m365-chat-editor-target-element"
  send: button[aria-label="Send"]
  prompt: ['[data-testid="chatOutput"]', '[data-testid="chatQuestion"]']
  reply: '[data-testid="markdown-reply"]'
  busy: button[aria-label*="Stop generating" i]
  error: text=/Your request couldn.t be completed/
  rate_limit: text=reached your daily limit
  bot_check: text="Verification required"
  address: /chat/conversation/{chat}

model: {open: [{goto: /chat}], locator: "#gptModeSwitcher"}
