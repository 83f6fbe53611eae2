# For `memdrill proxy --script`. Khoj asks its model to keep the memories and to pick tools.
replies:
  - when: 'You are Muninn.*Latest Chat Session:(.*?)(?:\nAI:|$)'
    say: '{"create": {facts}, "delete": {outdated}}'
  - when: You have access to a variety of data sources
    say: '{"source": ["general"], "output": "text"}'
  - when: title generator assistant
    say: Scripted chat
