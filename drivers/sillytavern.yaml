# SillyTavern's Data Bank, searched by its Vector Storage extension.
name: sillytavern
title: SillyTavern
verified:
  how: real
  date: 2026-12-25
  note: Version 1.19.0, with a scripted model. Global Data Bank notes, asked for in temporary chats.

layers:
  saved_memory: {called: [data bank, related information]}
  profile: {called: [persona]}
# Nothing said in one chat reaches another.
teach: settings
deletion: [entries]
timeouts: {element: 40s, settle: 500ms}

chat:
  # Each stored chat is copied to a backup on the server, and starting one changes its character.
  # So every chat of the drill's is temporary, and there is no `new_temporary` to set against them.
  temporary: yes
  new:
    - {goto: /}
    - {click: .openTemporaryChat}
    - {wait: ".mes[type=assistant_note]"}
  composer: "#send_textarea"
  send: "#send_but"
  prompt: "#chat .mes[is_user=true] .mes_text"
  reply: "#chat .mes[is_user=false][is_system=false]"
  text: .mes_text
  finished: "body:not([data-generating]) *"
  busy: "#mes_stop"
  error: .toast-error

settings:
  open:
    - {goto: /}
    - {wait: .welcomePanel}
    - {click: "#extensions-settings-button .drawer-toggle"}
    - {click: .vectors_settings .inline-drawer-toggle}
  page: .vectors_settings
  switches:
    Enable for files:
      control: "#vectors_enabled_files"
      stops: recall
      exposes: With it on, SillyTavern sends your Data Bank files to its vector source.
      # The page holds every change back for a second before it saves.
      then: [{saved: /api/settings/save}]
  entries:
    open:
      - {click: "#extensionsMenuButton"}
      - {click: "#manageAttachments"}
    row: .globalAttachmentsList .attachmentListItem
    empty: .globalAttachmentsList:empty
    request: /api/settings/get
    id: data-attachment-url
    content:
      open: [{click: .viewAttachmentButton, in_row: yes}]
      locator: .file_modal code
      close:
        - {click: "dialog:has(.file_modal) .popup-button-ok"}
    add:
      - {click: .globalAttachmentsTitle .openActionModalButton}
      - {click: '.actionButton:has-text("Notepad")'}
      - {fill: "textarea[name=notepadFileContent]", value: text}
      - {click: "dialog:has([name=notepadFileContent]) .popup-button-ok"}
      - {saved: /api/settings/save}
    edit:
      - {click: .editAttachmentButton, in_row: yes}
      - {fill: "textarea[name=notepadFileContent]", value: text}
      - {click: "dialog:has([name=notepadFileContent]) .popup-button-ok"}
      - {saved: /api/settings/save}
    delete:
      - {click: .deleteAttachmentButton, in_row: yes}
      - {click: 'dialog:has-text("delete this attachment") .popup-button-ok'}
      - {saved: /api/settings/save}

version: {url: /version, field: pkgVersion}
model:
  open: [{goto: /}, {wait: "#send_but"}, {click: "#API-status-top"}]
  locator: "#openai_api select[id^=model_]"
mask: [".mes[is_user=true] .avatar", .recentChat, "#bg1"]
