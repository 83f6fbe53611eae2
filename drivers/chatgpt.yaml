# Written from public evidence, and never run on the live site. A step with no locator is guided.
name: chatgpt
title: ChatGPT
url: https://chatgpt.com
verified: {how: unverified}

about:
  terms: OpenAI's terms of 2026-01-16 forbid taking data or output from it by automatic means.
  caution: Never choose “Delete and turn off memory”. It erases the memory of your whole account.
  paths:
    new_chat: Go to chatgpt.com.
    temporary_chat: Go to chatgpt.com/?temporary-chat=true. Leave its personalization as it is.
    trace: Open “Sources” under the reply, if it is there.
    settings: Settings → Personalization, at chatgpt.com/settings/personalization.
    entries: >-
      “Memory summary” → “Manage”, and wait while it says “Generating” or “Updating”. Some
      accounts have “Saved memories” instead.
    edit_entry: Write the change in the box under the summary.
    delete_entry: >-
      In “Saved memories”, delete its row. In the summary, use the box under it to ask for its
      removal. “Don't mention this again” does not delete.
    delete_chat: Point at the chat in the sidebar → its options → Delete → confirm.
  switches:
    Enable memory:
      where: Under Personalization.
      stops: both
    Reference saved memories:
      where: Under Personalization, on accounts with the older memory.
      stops: recall
    Reference chat history:
      where: Under Personalization, on accounts with the older memory.
      stops: recall
  partial_list: yes
  deletion: A deleted chat leaves its saved memory behind. Each place that holds a fact must go.
  delays: >-
    The summary is written in the background, and no time is given for a change or a deletion.
    Logs of a deleted memory may be kept for 30 days. With the older memory, what was drawn from
    chats goes within 30 days of switching that off.
  spaces:
    promise: Whether it keeps the memories of two projects or characters apart is unknown.
  sources:
    - title: OpenAI help article 8590148, through notes on it (author not identified)
      date: 2026-09-21
      gives: layers, deletion, delays, the older switches, memory in a temporary chat
      gives_procedure: yes
    - title: The terms, as kept by Open Terms Archive
      date: 2026-01-16
      gives: terms
    - title: The DIDR study's Playwright flows (repository not identified)
      date: 2026-10
      gives: click paths, addresses, the new send button, error texts
    - title: One operator's driver and account notes (not identified)
      date: 2026-09-23
      gives: the switch
    - title: miuuyy/codex-chatgpt-web, src/chatgpt-session.ts and a saved page
      date: 2026-10-09
      gives: the new composer and stop button
    - title: An answer-capture extension's selectors (repository not identified)
      date: 2026-10-15
      gives: the new messages
    - title: nuncaeslupus/ai-chat-exporter, saved pages
      date: 2026-11
      gives: the new messages
    - title: steipete/oracle, src/browser/constants.ts
      date: 2026-07-11
      gives: the old layout
    - title: lab-dados/llmbias-tse, src/llmbias_tse/drivers.py
      date: 2026-08
      gives: the rate limit, opening a temporary chat
    - title: mvanhorn/agent-tincan, extension/send.js
      date: undated
      gives: signs of being signed out

layers:
  saved_memory: {called: [memory summary, saved memories]}
  chat_history: {called: [chat history]}
  profile: {called: [custom instructions]}
deletion: [entries, chats]
delays: {write: unknown, correction: unknown, deletion: unknown}

# Of two locators, the first is for the layout of October 2026 and the second for the one before.
sign_in:
  done:
    - form[data-chatgpt-composer] [data-composer-markdown][role="textbox"]
    - "#prompt-textarea"
  signed_out: ['[data-testid="login-button"]', 'a[href*="/auth/login"]']

chat:
  new: [{goto: /}]
  new_temporary: [{goto: "/?temporary-chat=true"}]
  temporary_sign: button[aria-label="Turn off temporary chat"]
  # It does, unless “Unpersonalized” is chosen before the first message.
  temporary_uses_memory: yes
  composer:
    - form[data-chatgpt-composer] [data-composer-markdown][role="textbox"]
    - "#prompt-textarea"
  send: ['button[aria-label="Send"]', 'button[data-testid="send-button"]']
  prompt: ["[data-user-message-bubble]", '[data-message-author-role="user"]']
  reply:
    - '[data-content-search-unit-key$=":assistant"]'
    - '[data-message-author-role="assistant"]'
  text: "[data-markdown-text-style], .markdown"
  busy:
    - form[data-chatgpt-composer] button[aria-label="Stop"]
    - '[data-testid="stop-button"], [data-testid="composer-stop-button"]'
  error: text=Something went wrong while generating the response
  rate_limit: text=Too many requests
  address: /c/{chat}
