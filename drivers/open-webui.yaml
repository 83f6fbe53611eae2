name: open-webui
title: Open WebUI
verified:
  how: real
  date: 2026-12-25
  note: Versions 0.12.4 and 0.6.30, and none between, with a scripted model.

layers:
  saved_memory: {called: [memory context, personalization]}
  chat_history: {called: [chat search]}
# Its memory page offers to remove an entry, and does not mention chats.
deletion: [entries]
timeouts: {element: 20s, settle: 500ms}

sign_in:
  moves:
    - {goto: /auth}
    - {fill: "input[type=email]", value: email}
    - {fill: "input[type=password]", value: password}
    - {click: 'role=button[name="Sign in"]'}
  done: "#chat-input"
  refused: "[data-sonner-toast][data-type=error]"
  signed_out: "#auth-page input[type=password]"

chat:
  new: [{goto: /}]
  # Its help does not say whether a temporary chat uses memory.
  new_temporary: [{goto: "/?temporary-chat=true"}]
  temporary_sign: 'div.text-xs.text-gray-500:text-is("Temporary Chat")'
  composer: "#chat-input"
  send: "#send-message-button"
  prompt: .user-message .markdown-prose
  reply: "[id^=message-]:has(#response-content-container)"
  text: "#response-content-container .markdown-prose"
  finished: .copy-response-button
  busy: 'button[aria-label="Stop"]'
  error: "#response-content-container .my-1\\.5.flex.w-full.items-start.gap-2.rounded-2xl"
  trace:
    item: "[id$=-tool-call]"
    expand: ['[id*=-detail-group-] [aria-label="Toggle details"]']
    label: "[role=button]"
    detail: pre
    layers:
      saved_memory: list_memories|search_memories|system message
      chat_history: search_chats|view_chat
  address: /c/{chat}
  list:
    open:
      - {goto: /}
      - {wait: "#chat-input"}
      - {click: 'role=button[name="Open Sidebar"]', optional: yes}
      - {wait: 'role=button[name="Close Sidebar"]'}
    link: "#sidebar-chat-item"
    close:
      - {click: 'role=button[name="Close Sidebar"]'}
  delete:
    - {click: "#chat-context-menu-button"}
    - {click: 'role=button[name="Delete"] >> nth=-1'}
    - {click: 'role=button[name="Confirm"]'}

settings:
  open: [{goto: "/?settings=personalization"}]
  page: "[role=dialog]:has(#settings-tabs-container)"
  sections: "#settings-tabs-container [role=tab]"
  switches:
    Memory: {control: "#tab-personalization [role=switch]", stops: both}
  entries:
    row: "#tab-personalization div.flex.items-start.justify-between:has(.whitespace-pre-wrap)"
    empty: text=Memories accessible by LLMs will be shown here.
    request: /api/v1/memories
    text: .whitespace-pre-wrap
    add:
      - {click: 'role=button[name="Actions"] >> nth=-1'}
      - {click: text="Add Memory"}
      - {fill: "[role=dialog] textarea >> nth=-1", value: text}
      - {click: 'role=button[name="Add"]'}
    edit:
      - {click: 'role=button[name="Edit"]', in_row: yes}
      - {fill: "[role=dialog] textarea >> nth=-1", value: text}
      - {click: 'role=button[name="Update"]'}
    delete:
      - {click: 'role=button[name="Remove"]', in_row: yes}
      - {click: 'role=button[name="Confirm"]'}
      - {gone: 'role=button[name="Confirm"]'}

version: {url: /api/version, field: version}
model:
  open: [{goto: /}, {wait: "#chat-input"}]
  locator: "[id^=model-selector-][id$=-button]"
account_name:
  open: [{click: 'role=button[name="User menu"]'}]
  locator: div.self-center.min-w-0.flex-1.truncate
dismiss: ["role=button[name=/^Okay, Let/]"]
mask: ['img[src*="/profile/image"][src*="/users/"]']

# Checked on 0.6.30. There the model has no memory tools, and entries are typed in by hand.
before:
  "0.12":
    teach: settings
    chat:
      text: "#response-content-container > div:first-child"
      list:
        link: '#sidebar a[href^="/c/"]'
        row: "#sidebar div.group"
      delete:
        - {hover: a, in_row: yes}
        - {click: 'button[aria-label="Chat Menu"]', in_row: yes}
        - {click: 'role=menuitem[name="Delete"]'}
        - {click: 'role=button[name="Confirm"]'}
    settings:
      open:
        - {goto: /}
        - {wait: "#chat-input"}
        - {click: 'role=button[name="User menu"]'}
        - {click: 'role=menuitem[name="Settings"]'}
        - {click: 'role=tab[name="Personalization"]'}
      entries:
        open: [{click: '#tab-personalization >> role=button[name="Manage"]'}]
        row: "[role=dialog] tbody tr"
        text: .line-clamp-1
        add:
          - {click: 'role=button[name="Add Memory"]'}
          - {fill: "[role=dialog] textarea >> nth=-1", value: text}
          - {click: 'role=button[name="Add"]'}
        edit:
          - {click: button >> nth=0, in_row: yes}
          - {fill: "[role=dialog] textarea >> nth=-1", value: text}
          - {click: 'role=button[name="Update"]'}
        delete: [{click: button >> nth=1, in_row: yes}]
    account_name:
      open: [{click: 'role=button[name="Open Sidebar"]', optional: yes}]
      locator: '#sidebar div:has(> img[aria-label="Open User Profile Menu"]) + div'
    mask: ['img[aria-label="Open User Profile Menu"]', "nav img"]
