package io.duewheel.cli;

import io.duewheel.cli.terminal.Terminal;
import java.util.Map;

/** What a command gets from its process, and a test can replace. */
record Context(Terminal terminal, Map<String, String> environment) {}
