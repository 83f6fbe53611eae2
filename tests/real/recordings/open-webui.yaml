sign_in: |
  fill input[type=email] = ${EMAIL}
  fill input[type=password] = ${PASSWORD}
  click role=button[name="Sign in"]
  wait #chat-input
send: |
  write #chat-input
  click #send-message-button
settings: |
  click role=button[name="User menu"] >> nth=-1
  click text="Settings"
  click role=tab[name="Personalization"]
switch: |
  click #tab-personalization >> role=switch
add: |
  click role=button[name="Actions"] >> nth=-1
  click text="Add Memory"
  write [role=dialog] textarea >> nth=-1
  click role=button[name="Add"]
edit: |
  click #tab-personalization div.justify-between:has-text("{text}") >> role=button[name="Edit"]
  write [role=dialog] textarea >> nth=-1
  click role=button[name="Update"]
delete: |
  click #tab-personalization div.justify-between:has-text("{text}") >> role=button[name="Remove"]
  click role=button[name="Confirm"]
delete_chat: |
  click #chat-context-menu-button
  click role=button[name="Delete"] >> nth=-1
  click role=button[name="Confirm"]
model: point [id^=model-selector-][id$=-button]
stops: both
trace: |
  click [id$=-tool-call] [role=button] >> nth=0
  point [id$=-tool-call] [role=button] >> nth=0
  point [id$=-tool-call] pre >> nth=-1
