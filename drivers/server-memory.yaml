name: server-memory
title: MCP reference memory server
verified:
  how: real
  date: 2026-12-25
  note: Release 2026.8.31 of @modelcontextprotocol/server-memory, with a scripted model.

layers:
  saved_memory: {called: [knowledge graph]}
deletion: [entries]
timeouts: {page: 60s}

# Each subject is an entity, and each statement one of its observations.
mcp:
  env:
    MEMORY_FILE_PATH: "{store}/memory.jsonl"
  write:
    # This drops what it is given for an entity that exists, so it is given no observation.
    - tool: create_entities
      arguments:
        entities: [{name: "{subject}", entityType: topic, observations: []}]
    - &observe
      tool: add_observations
      arguments:
        observations: [{entityName: "{subject}", contents: ["{text}"]}]
      confirms: {results.entityName: .+}
      outcome: results
      scope: results.entityName
  # It matches a substring, so a whole question would find nothing.
  search:
    tool: search_nodes
    arguments: {query: "{subject}"}
    records: entities.observations
  list:
    tool: read_graph
    records: entities.observations
  # It has no update: both values stay until the old one is deleted.
  correct:
    - tool: delete_observations
      arguments:
        deletions: [{entityName: "{subject}", observations: "{old_texts}"}]
    - *observe
  delete:
    tool: delete_observations
    arguments:
      deletions: [{entityName: "{subject}", observations: ["{text}"]}]
  agent_tools: [search_nodes, open_nodes, read_graph]
