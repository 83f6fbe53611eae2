# Khoj in its single-user mode (`--anonymous-mode`), which has no sign-in.
name: khoj
title: Khoj
verified:
  how: real
  date: 2026-12-25
  note: Version 2.0.0b28 in single-user mode, with a scripted model.

layers:
  saved_memory: {called: [memory system, retrieved memories, long-term memories]}
deletion: [entries]
timeouts: {element: 20s, settle: 500ms}

chat:
  new: [{goto: /}]
  composer: textarea#message
  prompt: "[class*=chatMessageWrapper][class*=chatMessage_you]"
  reply: "[class*=chatMessageContainer][class*=chatMessage_khoj__]"
  text: "[class*=chatMessageWrapper]"
  # A reply has its buttons from the start. What marks its end is that the composer's stop button
  # turns back into the microphone. Neither has a name, so they are known by their icons.
  finished: 'main:has(button path[d^="M80,128V64a48"]) *'
  busy: 'main button:has(path[d^="M216,56V200a16"])'
  watch_request: no
  address: /chat?conversationId={chat}
  list:
    open: [{goto: /}, {wait: textarea#message}]
    link: a[href*="conversationId="]
  delete:
    - {click: "[class*=chatTitleWrapper] [aria-haspopup=menu]"}
    - {click: 'role=menuitem[name="Delete"]'}
    - {click: 'role=alertdialog[name="Delete Conversation"] >> role=button[name="Delete"]'}

settings:
  open: [{goto: /settings}]
  page: main:has(#enable-memory)
  switches:
    Enable Memory: {control: "#enable-memory", stops: both}
  entries:
    open: [{click: text=Browse Memories}]
    row: "[role=dialog] div:has(> input)"
    empty: text=No memories found
    request: /api/memories
    text: input
    delete: [{click: "button[title=Delete]", in_row: yes}]

version: {url: "/api/settings?detailed=true", field: khoj_version}
model:
  open: [{goto: /settings}]
  locator: main button[aria-haspopup=menu]
mask: ["[data-sidebar=footer]"]
