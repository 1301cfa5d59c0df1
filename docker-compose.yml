# Neo4j with GDS for gowdb, in place of its private server. See docs/server.md.
services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    stop_grace_period: 2m
    ports:
      - "127.0.0.1:${GOWDB_BOLT_PORT:-7687}:7687"
      - "127.0.0.1:${GOWDB_HTTP_PORT:-7474}:7474"
    environment:
      NEO4J_AUTH: "neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD to a password of 8 or more characters}"
      NEO4J_PLUGINS: '["graph-data-science"]'
      NEO4J_dbms_security_procedures_unrestricted: "gds.*"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_advertised__address: "localhost:${GOWDB_BOLT_PORT:-7687}"
      NEO4J_server_memory_heap_max__size: "${GOWDB_HEAP:-2g}"
      NEO4J_server_memory_pagecache_size: 1g
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
    volumes:
      - data:/data
    healthcheck:
      # The image fetches GDS at every start, and starts without it if that fails.
      test:
        - CMD-SHELL
        - NEO4J_PASSWORD="$${NEO4J_AUTH#neo4j/}" cypher-shell -u neo4j "RETURN gds.version()"
      interval: 30s
      timeout: 30s
      retries: 5
      start_period: 2m

volumes:
  data:
