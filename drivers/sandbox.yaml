# The practice app that `memdrill sandbox` serves. Every variant shares this driver.
name: sandbox
title: memdrill sandbox
verified:
  how: sandbox
  date: 2026-12-25
  note: Its assistant is scripted.

about:
  spaces:
    called: project
    make: Add @ and any name to the variant in the address, as in /sound@second/.
    promise: Each project has a memory of its own.

layers:
  saved_memory:
  chat_history:
deletion: [entries]
timeouts: {settle: 150ms, back_off: 500ms}

sign_in:
  moves:
    - {goto: /sign-in}
    - {fill: "#email", value: email}
    - {fill: "#password", value: password}
    - {click: 'role=button[name="Sign in"]'}
  done: "#compose"
  refused: "#refused"
  signed_out: "#sign-in"

chat:
  new: [{goto: /}]
  new_temporary: [{goto: "/?temporary=1"}]
  temporary_sign: "#temporary"
  temporary_uses_memory: no
  composer: textarea.composer
  send: button.send
  prompt: article.user .text
  reply: article.assistant
  text: .text
  finished: .copy
  busy: "#stop"
  error: "#error"
  trace:
    item: .trace
    label: summary
    detail: pre
    layers: {saved_memory: saved memory, chat_history: past chats}
  address: /c/{chat}
  list:
    open: [{goto: /}]
    link: "#chats a"
  delete: [{click: "#delete-chat"}]

settings:
  open: [{goto: /settings}]
  page: "#settings"
  sections: "#settings [role=tab]"
  switches:
    Use memory: {control: "#memory [role=switch]", stops: both}
  entries:
    row: li.entry
    empty: "#no-entries"
    more: "#more"
    text: .text
    id: data-id
    add:
      - {fill: "#new-entry", value: text}
      - {click: "#save button >> nth=0"}
    edit:
      - {click: .edit, in_row: yes}
      - {fill: "#new-entry", value: text}
      - {click: "#save button >> nth=0"}
    delete: [{click: .delete, in_row: yes}]
    delete_all: [{click: "#delete-all"}]

version: {open: [{goto: /}], locator: "#version"}
model: {locator: "#model"}
account_name: {locator: "#account-name"}
dismiss: ["#banner button"]
