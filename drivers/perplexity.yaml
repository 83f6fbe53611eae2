# Written from public evidence, and never run on the live site. A step with no locator is guided.
name: perplexity
title: Perplexity
url: https://www.perplexity.ai
verified: {how: unverified}

about:
  terms: >-
    Section 5.2 of Perplexity's terms of 2026-01-23 forbids watching it, or taking content from it,
    with a robot or scraper.
  caution: >-
    A free account may not be offered memory. Use only your own switches: turning off an
    organisation's “Reference saved memories” deletes the memories of all its members.
  paths:
    new_chat: Go to perplexity.ai. Do not use incognito.
    temporary_chat: Your profile menu → Incognito. Turn it off again after the reply.
    model: An answer may have “Prepared using …” under it.
    trace: Look among the answer's citations.
    settings: Personalize, at perplexity.ai/account/personalize.
    entries: “Manage Memories”.
    delete_chat: At perplexity.ai/library, “Session options” beside it → Delete → Delete.
  switches:
    Reference search library:
      where: Under Personalize. A personal account may word it otherwise.
      stops: recall
    Reference saved memories:
      where: Under Personalize. A personal account may word it otherwise.
      stops: recall
  deletion: Unknown. A log of cleared memories may be kept for 30 days.
  delays: Unknown.
  spaces:
    promise: Whether it keeps the memories of two projects or characters apart is unknown.
  sources:
    - title: Perplexity help articles 10968016 and 13654357
      date: undated
      gives: layers, switches, where memories are, memory in incognito, citations, the log
    - title: The terms, as kept by Open Terms Archive
      date: 2026-01-23
      gives: terms
    - title: The DIDR study's Playwright flows (repository not identified)
      date: 2026-10
      gives: composer, send button, deleting a chat
    - title: Working notes, apparently of the DIDR study (not identified)
      date: 2026-08-27
      gives: free accounts
    - title: An answer-capture extension's selectors (repository not identified)
      date: 2026-10-15
      gives: messages
    - title: Covai-Labs/ai-chat-exporter, a saved page
      date: 2026-05-21
      gives: older replies, model
    - title: mvanhorn/agent-tincan, extension/send.js
      date: undated
      gives: the stop button, signs of being signed out, banners, addresses
    - title: Public scripts and guides (not identified; weak evidence)
      date: undated
      gives: the address of the settings, the profile, where incognito is

layers:
  saved_memory: {called: [Memories]}
  chat_history: {called: [search history, past searches]}
  profile: {called: [Introduce yourself]}

sign_in:
  done: "#ask-input"
  signed_out: ['a[href^="/auth/signin"]', 'button[data-testid="login-button"]']

chat:
  new: [{goto: /}]
  # Incognito stays on until it is turned off, and no locator of it is known. So a person opens it.
  temporary_uses_memory: no
  composer: "#ask-input"
  send: button[aria-label="Submit"]
  prompt: '[data-message-bubble="right"]'
  reply: ['[data-workflow-final-text] div.prose[data-renderer="lm"]', '[id^="markdown-content-"]']
  busy: ['button[data-testid="stop-generating-response-button"]', 'button[aria-label*="Stop" i]']
  address: /search/{chat}

dismiss: ['text="Maybe later"', 'text="Decline optional"']
