# Written from public evidence, and never run on the live site. A step with no locator is guided.
name: replika
title: Replika
url: https://my.replika.com
verified: {how: unverified}

about:
  terms: Section 8.1 of an undated copy of Replika's terms forbids robots and scraping.
  caution: >-
    Replika has one conversation, and only deleting the account clears it. The drill's messages
    will stay there, and your Replika may keep the made-up fact.
  paths:
    settings: Open the Memory tab.
  one_thread: yes
  partial_list: yes
  deletion: >-
    Unknown. A visible memory can be deleted, and what that does to the hidden layer is not
    disclosed.
  delays: Unknown. A deleted account is erased within 60 days.
  spaces:
    promise: Whether it keeps the memories of two projects or characters apart is unknown.
  sources:
    - title: Replika help article 37208679176077
      date: undated
      gives: layers
    - title: A review of vendor documentation on companions (author not identified)
      date: 2026-11-16
      gives: deletion, that Classic and 2.0 differ
    - title: tosdr/tosdr-versions, Replika/Terms of Service.md
      date: undated
      gives: terms
    - title: A public table of chat addresses (repository not identified)
      date: 2026-11-03
      gives: address, the single conversation
    - title: zythosxorandor/LinkToReplika, src/core/replika-dom.js
      date: 2025-08-19
      gives: composer, send button, replies

layers:
  saved_memory: {called: [Memory tab]}
  chat_history:
  profile:

# Nothing is known that ends a reply, or whether these fit Replika 2.0. So a person does the chatting.
chat:
  composer: ["#send-message-textarea", 'textarea[data-testid="chat-controls-message-textarea"]']
  send: '[data-testid="chat-controls"] button[type="submit"]'
  reply: '[data-testid="chat-message-text"][data-author="replika"]'
