# OpenClaw's Control UI, with `gateway.auth.mode: none`. Made with `memdrill record`, then edited.
name: openclaw
title: OpenClaw
verified:
  how: real
  date: 2026-12-31
  note: Version 2026.9.6, with a scripted model.

layers:
  saved_memory: {}
  chat_history: {}
  profile: {}
# What its documentation says makes it forget: entries, chats, or both.
deletion: [entries]

timeouts:
  page: 1m
  element: 20s
  reply: 3m

chat:
  new:
    - {goto: /new}
  new_temporary:
    - {goto: /new}
    - {click: 'role=switch[name="Incognito"]'}
  temporary_sign: role=switch[name="Incognito"] >> :scope[aria-checked=true]
  composer: [textarea.new-session-page__message, textarea >> nth=-1]
  send: ['role=button[name="Start session"]', 'role=button[name=/^Send/]']
  prompt: .user .chat-text
  reply: .chat-group:has(> [aria-label="Assistant"])
  text: .chat-text
  finished: button.chat-copy-btn
  busy: button[aria-label="Stop generating"]
  address: /chat/main/{chat}
  not_found: text="Session not found"
  list:
    open:
      - {goto: /}
      - {wait: [textarea.new-session-page__message, textarea >> nth=-1]}
    link: a[href*="/chat/main/"]
  delete:
    - {click: .chat-header-session-menu__trigger}
    - {click: 'role=menuitem[name=/^Delete/]'}
    - {click: 'role=button[name="Delete"] >> nth=-1'}

settings:
  open:
    - {goto: /settings/agents/main/files}
    - {click: text="MEMORY"}
  page: .shell
  document:
    text: textarea.agent-file-textarea
    save:
      - {click: 'role=button[name="Save"]'}

version:
  open:
    - {goto: /settings/about}
  locator: .sidebar-footer-build__text

model:
  open:
    - {goto: /new}
  locator: summary.chat-controls__inline-select-trigger .chat-controls__inline-select-label
