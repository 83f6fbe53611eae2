# Written from public evidence, and never run on the live site. A step with no locator is guided.
name: grok
title: Grok
url: https://grok.com
verified: {how: unverified}

about:
  terms: >-
    xAI's acceptable use policy of 2026-08-14 forbids scraping, and use by a bot or script that it
    has not authorised.
  caution: >-
    Never choose “Delete memory”, which erases all of it. Use grok.com, since Grok on x.com has a
    switch of its own. A free account may be paused for minutes or hours after a few messages.
  paths:
    new_chat: Go to grok.com.
    temporary_chat: Go to grok.com, and choose “Private”, the ghost icon.
    model: The model picker shows it, for example “Expert”.
    trace: Open the book icon under the reply, if it is there.
    settings: Settings → Data Controls, at grok.com/?_s=data.
    entries: “Memory from your chats” → View.
    edit_entry: “Memory from your chats” → Edit, or “Make a correction”.
    delete_entry: “Memory from your chats” → Edit. Do not choose “Delete memory”.
  switches:
    Personalize Grok with your conversation history:
      where: Under Data Controls.
      stops: recall
  partial_list: yes
  deletion: Its settings say that the details of a deleted chat are forgotten.
  delays: >-
    The summary is rebuilt from time to time, and no figure is given. A deleted chat can be
    restored for 30 days.
  spaces:
    promise: Whether it keeps the memories of two projects or characters apart is unknown.
  sources:
    - title: The terms, as kept by Open Terms Archive
      date: 2026-08-14
      gives: terms
    - title: An audit of privacy settings (author not identified)
      date: 2026-10-02
      gives: layers, labels, how long a chat can be restored
    - title: A copy of the settings page (repository not identified; weak evidence)
      date: undated
      gives: deletion
      gives_procedure: yes
    - title: supermemoryai/supermemory, its browser extension
      date: 2026-06-17
      gives: where the settings are, the summary
    - title: One operator's driver and account notes (not identified)
      date: 2026-09-27
      gives: the switch, limits
    - title: xai-org/grok-prompts, for Grok 3
      date: 2025-05-15
      gives: the book icon
    - title: jackwener/OpenCLI, clis/grok/utils.js
      date: 2026-06-01
      gives: composer, send button, replies, model, addresses
    - title: lab-dados/llmbias-tse, src/llmbias_tse/drivers.py
      date: 2026-08-21
      gives: composer, the text of a reply, opening a private chat
    - title: mvanhorn/agent-tincan, extension/send.js
      date: undated
      gives: the stop button, older replies, the sign of being signed out

layers:
  saved_memory: {called: [memory summary]}
  chat_history: {called: [conversation history]}
  profile: {called: [custom instructions, X profile]}
deletion: [chats]
delays: {write: unknown, correction: unknown, deletion: unknown}

sign_in:
  done: '.ProseMirror[contenteditable="true"]'
  signed_out: a[href^="/sign-in"]

chat:
  new: [{goto: /}]
  # No help of xAI's was found that says whether a private chat uses memory.
  new_temporary: [{goto: /}, {click: 'a[aria-label="Switch to Private Chat"]'}]
  temporary_sign: '[aria-label="Switch to Default Chat"]'
  composer:
    - '[data-testid="chat-input"] [contenteditable="true"]'
    - '.ProseMirror[contenteditable="true"]'
  send: ['button[data-testid="chat-submit"]', 'button[aria-label="Submit"]']
  reply: ['[data-testid="assistant-message"]', 'div[id^="response-"].items-start']
  text: .response-content-markdown
  busy: button[aria-label="Stop model response"]
  address: /c/{chat}

model: {open: [{goto: /}], locator: "#model-select-trigger"}
