# Written from public evidence, and never run on the live site. A step with no locator is guided.
name: claude
title: Claude
url: https://claude.ai
verified: {how: unverified}

about:
  terms: >-
    Anthropic's terms of 2025-10-08 forbid scraping, and use by a bot or script without an API key
    or express permission.
  caution: Never choose “Reset memory”. It erases all of your memory, and cannot be undone.
  paths:
    new_chat: Go to claude.ai/new. Stay outside of projects, and do not use incognito.
    temporary_chat: Go to claude.ai/new, and choose “Use incognito”.
    model: The model picker shows it.
    trace: A search of your chats shows as a step in the reply, with links to the chats.
    settings: Settings → Memory. It may have moved to “Your Claude” → “Your memory” → “Manage”.
    entries: Under “Topics”. Open each one that could hold it.
    edit_entry: Open the topic, and write in “Tell Claude what to change”.
    delete_entry: >-
      Delete a topic only if it holds nothing else. Otherwise open it, and ask for this to be
      removed in “Tell Claude what to change”.
    delete_chat: “More options” beside the chat → Delete → Delete.
  switches:
    Generate memory from chats:
      where: In the memory settings. To turn it off, choose “Pause memory”.
      stops: both
    Search and reference chats:
      where: In the memory settings, on paid plans.
      stops: recall
  spaces:
    called: project
    new_chat: Open the project, and start the chat inside it. Do not use incognito.
    promise: Claude's help says that a project has its own, separate memory.
  deletion: >-
    A deleted chat leaves what memory took from it. Topics and searchable chats are separate
    stores, so the procedure here takes both.
  delays: >-
    A memory is ready for the next chat. Team and Enterprise plans stay on the older memory, which
    takes up to 24 hours, deletions included. The driver cannot tell the plan, so it allows that.
  sources:
    - title: Claude help articles 11817273, 12260368 and 12466728, in thevibeworks/claude-code-docs
      date: 2026-08-22
      gives: layers, switches, deletion, delays, the rate limit, memory in incognito and projects
      gives_procedure: yes
    - title: The terms, as kept by Open Terms Archive
      date: 2025-10-08
      gives: terms
    - title: The DIDR study's Playwright flows (repository not identified)
      date: 2026-10
      gives: click paths, addresses, the send button
    - title: jackwener/OpenCLI, clis/claude/utils.js
      date: 2026-05-11
      gives: composer, prompts, model, the sign of being signed in
    - title: An answer-capture extension's selectors (repository not identified)
      date: 2026-10-15
      gives: replies
    - title: lab-dados/llmbias-tse, src/llmbias_tse/drivers.py
      date: 2026-07
      gives: the sign of a reply under way, opening an incognito chat
    - title: Public scripts and guides (not identified; weak evidence)
      date: 2026-11-09
      gives: where the settings are, the newer send button

layers:
  saved_memory: {called: [memory topics, project memory]}
  chat_history: {called: [chat search]}
  profile: {called: [account instructions]}
deletion: [entries, chats]
delays: {write: 24h, correction: 24h, deletion: 24h}

sign_in:
  done: '[data-testid="user-menu-button"]'

chat:
  new: [{goto: /new}]
  new_temporary: [{goto: /new}, {click: 'role=button[name="Use incognito"]'}]
  temporary_sign: role=button[name="Exit incognito"]
  temporary_uses_memory: no
  composer: ['[data-testid="chat-input"]', 'div.ProseMirror[contenteditable="true"]']
  send: ['button[data-testid="chat-input-send"]', 'button[aria-label="Send message"]']
  prompt: '[data-testid="user-message"]'
  reply: ['[data-testid="assistant-message"]', "[data-is-streaming]"]
  text: "[data-perf-reply-text], .standard-markdown"
  busy: ['[data-is-streaming="true"]', 'button[aria-label="Stop response"]']
  rate_limit: text=5-hour limit reached
  address: /chat/{chat}

model: {open: [{goto: /new}], locator: '[data-testid="model-selector-dropdown"]'}
