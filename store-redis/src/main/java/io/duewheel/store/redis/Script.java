package io.duewheel.store.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.duewheel.store.Resources;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.exceptions.JedisNoScriptException;

/** The Lua scripts. When memory is full, only the one that adds jobs is refused. */
enum Script {
  READ("read", " flags=no-writes"),
  RANGES("ranges", " flags=no-writes"),
  AGENDA("agenda", " flags=no-writes"),
  RECORDS("records", " flags=no-writes"),
  CLAIM("claim", " flags=allow-oom"),
  RENEW("renew", " flags=allow-oom"),
  COMMIT("commit", " flags=allow-oom"),
  COMMIT_NEW_JOBS("commit", "");

  private final String source;
  private final String sha;

  Script(String file, String flags) {
    source =
        "#!lua"
            + flags
            + "\n"
            + Resources.text(Script.class, "prelude.lua")
            + Resources.text(Script.class, file + ".lua");
    try {
      sha =
          HexFormat.of()
              .formatHex(MessageDigest.getInstance("SHA-1").digest(source.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JVM has SHA-1", e);
    }
  }

  /** Runs it, sending the source only if the server has none, as after a restart or a failover. */
  Object run(Connection connection, ScriptCall call) {
    try {
      return connection.executeCommand(call.command(Protocol.Command.EVALSHA, sha));
    } catch (JedisNoScriptException e) {
      return connection.executeCommand(call.command(Protocol.Command.EVAL, source));
    }
  }
}
