# Written from public evidence, and never run on the live site. A step with no locator is guided.
name: gemini
title: Gemini
url: https://gemini.google.com
verified: {how: unverified}

about:
  terms: >-
    Google's terms of 2026-07-30 forbid automated use that goes against robots.txt, and that file
    closes the chat pages to it.
  caution: Use an adult's personal account that has “Keep Activity” on. Never choose “Delete all”.
  paths:
    new_chat: Go to gemini.google.com/app.
    temporary_chat: Go to gemini.google.com/app, and choose “Temporary chat”, beside “New chat”.
    model: The mode button shows it, for example “Flash”.
    settings: Settings & help → Personal Intelligence.
    entries: >-
      The list is “Instructions for Gemini”, or “Saved info”, at gemini.google.com/saved-info.
    add_entry: At gemini.google.com/saved-info, Add → type it → Submit.
    delete_entry: The menu beside the entry → Delete → Delete.
    delete_chat: “More options” beside the chat in the sidebar → Delete → Delete.
  switches:
    Memory: At gemini.google.com/personalization-settings.
    Instructions for Gemini:
      where: At gemini.google.com/saved-info. In some regions it is “Saved info”.
      stops: recall
  partial_list: yes
  deletion: >-
    What it learned from chats goes when every chat that holds it is deleted. An instruction stays
    until it is deleted itself.
  delays: A deletion takes a short time, and no figure is given. The time to learn is unknown.
  spaces:
    promise: Whether it keeps the memories of two projects or characters apart is unknown.
  sources:
    - title: Gemini help answer 16598469, through notes on it (author not identified)
      date: 2026-10-31
      gives: deletion and its delay
      gives_procedure: yes
    - title: Google's privacy notices, as kept by Open Terms Archive
      date: 2026-08-18
      gives: layers, that temporary chats are not personalised
    - title: The terms, as kept by Open Terms Archive
      date: 2026-07-30
      gives: terms
    - title: An audit of privacy settings (author not identified)
      date: 2026-10-02
      gives: robots.txt
    - title: A review of vendor documentation on assistants (author not identified)
      date: 2026-10-02
      gives: which accounts have memory
    - title: The DIDR study's Playwright flows (repository not identified)
      date: 2026-10
      gives: click paths, the send button
    - title: One operator's driver and account notes (not identified)
      date: 2026-10-28
      gives: switches, the stop button, how slow a reply can be
    - title: steipete/oracle, geminiDeepThinkDomProvider.ts
      date: 2026-03-08
      gives: composer, messages, the finish sign
    - title: jackwener/OpenCLI, clis/gemini/utils.js
      date: 2026-08-08
      gives: the sign of being signed out
    - title: nuncaeslupus/ai-chat-exporter, saved pages
      date: 2026-07-29
      gives: model
    - title: mvanhorn/agent-tincan, extension/send.js
      date: undated
      gives: addresses
    - title: Public scripts and guides (not identified; weak evidence)
      date: undated
      gives: opening a temporary chat

layers:
  saved_memory: {called: [Saved info, Instructions for Gemini]}
  chat_history: {called: [Memory, past chats]}
  profile: {called: [connected apps]}
deletion: [entries, chats]
delays: {deletion: unknown}
timeouts: {page: 60s, element: 45s}

sign_in:
  done: rich-textarea .ql-editor
  signed_out: a[href*="accounts.google.com/ServiceLogin"]

chat:
  new: [{goto: /app}]
  new_temporary:
    - {goto: /app}
    - {click: ['[data-test-id="temp-chat-button"]', 'button[aria-label="Temporary chat"]']}
  temporary_sign: [.temporary-chat-header, .temp-chat-on]
  temporary_uses_memory: no
  composer: [rich-textarea .ql-editor, '[aria-label="Enter a prompt for Gemini"]']
  send: ['[aria-label="Send message"]', button.send-button]
  prompt: user-query
  reply: model-response
  text: message-content
  # The stop button can go long before the text comes, so the footer is needed too.
  finished: .response-footer.complete
  busy: button[aria-label="Stop response"]
  address: /app/{chat}

model: {open: [{goto: /app}], locator: '[data-test-id="bard-mode-menu-button"]'}
