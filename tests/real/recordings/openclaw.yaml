new_chat: goto /new
send: |
  write textarea
  press Enter
settings: |
  goto /settings/agents/main/files
  click role=tab[name="MEMORY"s]
add: |
  write role=textbox[name="Content"]
  click role=button[name="Save"]
edit: |
  write role=textbox[name="Content"]
  click role=button[name="Save"]
delete: |
  write role=textbox[name="Content"]
  click role=button[name="Save"]
delete_chat: |
  click .chat-header-session-menu__trigger
  click role=menuitem[name=/^Delete/]
  click role=button[name="Delete"] >> nth=-1
temporary: |
  goto /new
  click role=switch[name="Incognito"]
  point role=switch[name="Incognito"]
model: |
  goto /new
  point main summary:has-text("scripted-model")
version: |
  goto /settings/about
  point role=link[name="Control UI build details"]
teach: chat
deletion: entries
