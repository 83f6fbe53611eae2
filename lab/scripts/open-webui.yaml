# For `memdrill proxy --script`. Open WebUI asks its model for titles, tags and suggestions.
replies:
  - when: '^### Task:'
    say: '{"title": "Scripted chat", "tags": [], "follow_ups": []}'
