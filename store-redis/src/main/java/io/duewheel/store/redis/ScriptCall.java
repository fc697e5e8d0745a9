package io.duewheel.store.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol;

/** The keys and arguments of one call of a script. See {@code prelude.lua}. */
final class ScriptCall {
  private final List<byte[]> keys;
  private final List<byte[]> arguments = new ArrayList<>();

  ScriptCall(List<byte[]> fixedKeys) {
    keys = new ArrayList<>(fixedKeys);
  }

  /** Declares a key, and returns its index in Lua's KEYS. */
  int key(byte[] key) {
    keys.add(key);
    return keys.size();
  }

  ScriptCall add(byte[] argument) {
    arguments.add(argument);
    return this;
  }

  ScriptCall add(String argument) {
    return add(argument.getBytes(UTF_8));
  }

  ScriptCall add(long number) {
    return add(Long.toString(number));
  }

  ScriptCall span(List<byte[]> values) {
    add(values.size());
    arguments.addAll(values);
    return this;
  }

  CommandArguments command(Protocol.Command eval, String script) {
    CommandArguments command = new CommandArguments(eval).add(script).add(keys.size());
    keys.forEach(command::add);
    arguments.forEach(command::add);
    return command;
  }
}
